#pragma once

#include "model/table/whereabouts.h"
#include "model/warehouse/warehouse.h"

namespace rowcall {

Whereabouts locateLocalRows(Warehouse &warehouse, const TableName &table, const TableEdits &edits);
/// See saveTable().
void saveLocalTable(Warehouse &warehouse, const TableName &table, const TableEdits &edits);

} // namespace rowcall
