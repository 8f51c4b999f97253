#pragma once

#include "views/inspector/form.h"

namespace rowcall {

/// The query, notebook or job that a task runs. A copy has its own, among the fields of its source.
Form *makeTargetForm(const InspectorContext &context, bool isForCopy);

} // namespace rowcall
