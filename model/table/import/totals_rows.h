#pragma once

#include "model/table/import/sheet_rows.h"

#include <stop_token>

namespace rowcall {

/// Whether the row's first filled cell begins or ends with a word such as Total. Allocates nothing.
bool isLabelledAsTotal(const RawRow &row);

/// The lines among `candidates`, which ascend, that add up rows above them.
QList<qint64> findTotals(const SheetRows &rows, const QList<qint64> &candidates, qint64 lastLine,
                         const std::stop_token &stop);

} // namespace rowcall
