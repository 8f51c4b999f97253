#pragma once

#include "model/warehouse/warehouse.h"

namespace rowcall {

/// Makes the change from `before` to `after`, each one row of a lookup's output, in the one row of `table`
/// that `before` came from. Throws, changing nothing, if that row or a changed column cannot be found.
void correctRow(Warehouse &warehouse, const TableName &table, const RowSet &before, const RowSet &after);

} // namespace rowcall
