#pragma once

#include "views/inspector/form.h"

namespace rowcall {

/// The row that previews are for, and the button that tries it.
Form *makeTryForm(const InspectorContext &context);

} // namespace rowcall
