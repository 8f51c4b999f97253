#pragma once

#include "model/data/row_set.h"

#include <stop_token>

namespace rowcall {

/// The fewest columns that tell `rows` apart, in the rows' order of columns. Measures, flags and what a job
/// is likely to update are used only if the other columns do not suffice. Empty if no columns do, if the rows
/// have no named columns, or if it is stopped.
QStringList proposeKey(const RowSet &rows, const std::stop_token &stop = {});

} // namespace rowcall
