#pragma once

#include "views/inspector/form.h"

namespace rowcall {

/// Depends on, and run if.
Form *makeDependencyForm(const InspectorContext &context);

} // namespace rowcall
