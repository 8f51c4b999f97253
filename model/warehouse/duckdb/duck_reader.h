#pragma once

#include "model/data/row_set.h"
#include "model/warehouse/duckdb/duck_handle.h"

namespace rowcall::duck {

/// Rowcall's type for one of DuckDB's. Throws for a type whose values cannot be read.
Type typeOf(duckdb_logical_type type);

/// Appends a chunk's rows. A VARCHAR column may be read as Other or Mixed.
void readChunk(duckdb_data_chunk chunk, RowSet &rows, bool isOutput);

} // namespace rowcall::duck
