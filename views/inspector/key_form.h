#pragma once

#include "views/inspector/form.h"

namespace rowcall {

/// The columns that identify a loop's rows, and whether it runs only rows that are new or have changed.
Form *makeKeyForm(const InspectorContext &context);

} // namespace rowcall
