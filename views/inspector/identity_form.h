#pragma once

#include "views/inspector/form.h"

namespace rowcall {

/// Name, type and warehouse.
Form *makeIdentityForm(const InspectorContext &context);

} // namespace rowcall
