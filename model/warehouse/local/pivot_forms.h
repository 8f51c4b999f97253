#pragma once

#include "model/sql/script.h"

namespace rowcall {

/// DuckDB runs PIVOT … ON as two statements, of which the first finds the columns. That one takes no
/// parameters, and the second cannot be planned without it.
bool hasPivotStatement(const Statement &statement);

/// With one made-up value for each column that such a PIVOT turns. Tokens keep their indexes.
Statement withPlannablePivots(const Statement &statement);

} // namespace rowcall
