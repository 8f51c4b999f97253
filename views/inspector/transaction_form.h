#pragma once

#include "views/inspector/form.h"

namespace rowcall {

/// Which steps a step commits with, and the switch that makes it commit by itself.
Form *makeTransactionForm(const InspectorContext &context);

} // namespace rowcall
