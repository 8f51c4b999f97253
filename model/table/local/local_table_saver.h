#pragma once

#include "model/table/row_locations.h"
#include "model/warehouse/warehouse.h"

namespace rowcall {

RowLocations locateLocalRows(Warehouse &warehouse, const TableName &table, const TableEdits &edits);
/// See Table::save().
void saveLocalTable(Warehouse &warehouse, const TableName &table, const TableEdits &edits,
                    const std::stop_token &stop);

} // namespace rowcall
