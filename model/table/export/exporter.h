#pragma once

#include "model/table/export/export_sheet.h"
#include "model/warehouse/warehouse.h"

namespace rowcall {

/// Writes the rows as CSV, xlsx, Parquet or JSON, by the suffix of `path`, and gives their number. What a
/// format cannot hold exactly is written as text. After an error, a file that was at `path` is untouched.
qint64 exportRows(const RowStream &rows, const QString &path, Warehouse &local,
                  const std::stop_token &stop = {});

/// The same for a list that is not empty. Only a workbook takes more than one.
qint64 exportSheets(QList<ExportSheet> sheets, const QString &path, Warehouse &local,
                    const std::stop_token &stop);

} // namespace rowcall
