#pragma once

#include "views/inspector/form.h"

namespace rowcall {

Form *makeConditionForm(const InspectorContext &context);

} // namespace rowcall
