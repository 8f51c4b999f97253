#pragma once

#include "model/history/comparison.h"
#include "views/grid/rows_model.h"

namespace rowcall {

/// The gap of an iteration that has not succeeded says why it is one.
RowsLook lookOf(const CombinedResult &result);

/// The comparison's rows after a column that names each change. It takes time in proportion to the rows.
RowSet labelledRows(const Comparison &comparison);
/// For labelledRows(): changed values are marked, and the side that a row lacks is blank.
RowsLook lookOf(const Comparison &comparison);

} // namespace rowcall
