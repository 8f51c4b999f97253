#pragma once

#include "views/inspector/form.h"

namespace rowcall {

/// The query, notebook or job that a task runs.
Form *makeTargetForm(const InspectorContext &context);

} // namespace rowcall
