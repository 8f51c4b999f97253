#pragma once

#include "model/warehouse/warehouse.h"

namespace rowcall {

/// Makes the change from `before` to `after`, each one row of a lookup's output, in the row of `table` that
/// has the values of `before`. False if there is none. Throws, changing nothing, if different rows have them
/// or a changed column is not the table's.
bool correctRow(Warehouse &warehouse, const TableName &table, const RowSet &before, const RowSet &after);

} // namespace rowcall
