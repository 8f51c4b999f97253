#pragma once

#include "model/data/row_set.h"

namespace rowcall {

/// A value as resources/python/rowcall_runtime/values.py encodes it: JSON, with {"$": kind, "v": text} for
/// what JSON lacks.
Value fromPython(const Value &encoded);

/// A table from its column names and a list of encoded values for each. A column of several types becomes
/// text.
RowSet tableFromPython(const Value &names, const Value &columns);

/// {"columns": [[name, type], …], "rows": [[…], …]}.
QByteArray toPython(const RowSet &rows);

} // namespace rowcall
