#pragma once

#include "model/data/row_set.h"
#include "model/warehouse/duckdb/duck_handle.h"

namespace rowcall::duck {

/// Whether forEachChunk() takes such columns.
bool fitChunks(const Fields &columns);
/// Hands the rows on as DuckDB's chunks, which it takes many times faster than single values.
void forEachChunk(const RowSet &rows, const std::function<void(duckdb_data_chunk)> &sink);

} // namespace rowcall::duck
