#pragma once

#include "model/history/done_row_store.h"

namespace rowcall {

/// A digest for each row, and the row's index, in the order of the digests. They are stored, so they have to
/// stay as they are. The order of the columns, their types and columns that are NULL do not count. Of rows
/// that are all alike, each has a digest of its own.
std::vector<std::pair<RowDigest, int>> sortedDigestsOf(const RowSet &rows, const NamedValues &parameters);

qint64 digestOfParameters(const NamedValues &parameters);

/// A digest for each row's values in the columns of `key`, or in all if the rows lack one of those.
std::vector<qint64> keyDigestsOf(const RowSet &rows, const QStringList &key);

} // namespace rowcall
