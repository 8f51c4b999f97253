#pragma once

#include "views/inspector/form.h"

namespace rowcall {

/// The query, notebook or job that a task runs: for the types that need one, or for those that do not.
Form *makeTargetForm(const InspectorContext &context, bool isOptional);

} // namespace rowcall
