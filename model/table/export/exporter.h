#pragma once

#include "model/table/row_stream.h"
#include "model/warehouse/warehouse.h"

namespace rowcall {

/// Writes the rows as CSV, xlsx, Parquet or JSON, by the suffix of `path`, and gives their number. What a
/// format cannot hold exactly is written as text. After an error, a file that was at `path` is untouched.
qint64 exportRows(const RowStream &rows, const QString &path, Warehouse &local,
                  const std::stop_token &stop = {});

} // namespace rowcall
