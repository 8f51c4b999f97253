#pragma once

#include "views/inspector/form.h"

namespace rowcall {

/// Retries, timeout and the switch that disables a task.
Form *makeRetryForm(const InspectorContext &context);

} // namespace rowcall
