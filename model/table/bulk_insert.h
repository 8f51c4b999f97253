#pragma once

#include "model/table/row_stream.h"
#include "model/warehouse/warehouse.h"

namespace rowcall {

/// Creates the temporary table `name` in the session, with all rows of the stream in their order.
void stageRows(Session &session, const QString &name, const RowStream &rows, const std::stop_token &stop);

/// Creates `table` with the rows, in one transaction. Throws if it exists.
void saveAsNewTable(Warehouse &warehouse, const TableName &table, const RowSet &rows);

} // namespace rowcall
