#pragma once

#include "model/table/import/import_source.h"
#include "model/table/import/import_target.h"

namespace rowcall {

/// As openImport(), but with the target's columns widened where the file needs that and it is allowed.
/// `transaction` is on the target's warehouse.
std::shared_ptr<const ImportSource> openImportFor(const ImportTarget &target, Transaction &transaction,
                                                  const QString &path, const ImportOptions &options,
                                                  Warehouse &local, const std::stop_token &stop = {});

/// Writes all rows in one transaction, or throws, naming the line at fault, and writes none.
void importRows(const ImportSource &source, const ImportTarget &target, Warehouse &warehouse,
                const std::stop_token &stop = {});

/// Creates the table `name` with the rows, on any warehouse, and gives its full name. Throws if it exists.
TableName saveAsTable(const RowSet &rows, const QString &name, Warehouse &warehouse,
                      const std::stop_token &stop = {});

} // namespace rowcall
