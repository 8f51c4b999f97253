#pragma once

#include "model/table/whereabouts.h"
#include "model/warehouse/warehouse.h"

namespace rowcall {

/// Saves all of `edits` in one transaction, or throws and changes nothing: for a value that does not fit, or
/// for a row or column that someone else has changed. `stop` ends a wait for a server.
void saveTable(Warehouse &warehouse, const TableName &table, const TableEdits &edits,
               const std::stop_token &stop = {});

/// What saveTable() would run, as a script to read.
QString saveScript(Warehouse &warehouse, const TableName &table, const TableEdits &edits);

/// `edits` on top of the table as it is now: each edited row gets its present id, and where a row has changed
/// in place, its present values. An edited row that is gone becomes a new one.
TableEdits rebased(Warehouse &warehouse, const TableName &table, const TableEdits &edits,
                   const std::stop_token &stop = {});

} // namespace rowcall
