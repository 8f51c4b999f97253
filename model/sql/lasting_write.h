#pragma once

#include "model/sql/script.h"

namespace rowcall {

/// Whether the statement may write to something other than its session's temporary objects.
bool writesBeyondSession(const Statement &statement);

} // namespace rowcall
