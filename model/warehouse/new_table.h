#pragma once

#include "model/warehouse/warehouse.h"

namespace rowcall {

/// "a INTEGER, b VARCHAR", for the local warehouse.
QString columnDefinitions(const Fields &columns);

/// Creates the schema too, if it is missing.
void createTable(Session &session, const TableName &table, const Fields &columns);

/// Creates `table` with the rows, in one transaction. Throws if it exists.
void saveAsNewTable(Warehouse &warehouse, const TableName &table, const RowSet &rows);

} // namespace rowcall
