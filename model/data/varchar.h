#pragma once

#include "model/data/value.h"

namespace rowcall {

/// Text that was stored as text, as in a control table, with that type named. Plain text was typed by a
/// person and may mean a number. Any other value is returned as it is.
Value asVarchar(const Value &value);
bool isVarchar(const Value &value);
/// The way back.
Value asPlainText(const Value &value);

} // namespace rowcall
