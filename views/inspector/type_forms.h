#pragma once

#include "views/inspector/form.h"

namespace rowcall {

/// The form for what is special to a task type: its own if it has one, else one that follows from its
/// settings. Null if there is nothing to set.
Form *makeTypeForm(const InspectorContext &context, const TaskType &type);

} // namespace rowcall
