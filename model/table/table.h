#pragma once

#include "model/table/row_locations.h"
#include "model/table/save_plan.h"
#include "model/table/table_reader.h"

namespace rowcall {

/// A table or view of any warehouse, as openTable() gives it. Each call works in a session of its own, and
/// `stop` ends its wait for a server.
class Table
{
public:
    virtual ~Table() = default;

    /// The reader may outlive this object.
    virtual std::shared_ptr<TableReader> read(const TableQuery &query, const std::stop_token &stop) = 0;

    /// Saves all of `edits` in one transaction, or throws and changes nothing: for a value that does not fit,
    /// or for a row or column that someone else has changed.
    virtual void save(const TableEdits &edits, const std::stop_token &stop) = 0;
    /// What save() would run.
    virtual QList<SaveStep> plan(const TableEdits &edits, const std::stop_token &stop) = 0;
    virtual RowLocations locate(const TableEdits &edits, const std::stop_token &stop) = 0;

    /// Adds all rows or none. Their columns are found by name, and the table's others get their defaults.
    /// Throws rather than round or cut a value.
    virtual void append(const RowStream &rows, const std::stop_token &stop) = 0;
};

/// `edits` on top of the table as it is now: each edited row gets its present id, and where a row has changed
/// in place, its present values. An edited row that is gone becomes a new one.
TableEdits rebased(Table &table, const TableEdits &edits, const std::stop_token &stop = {});

} // namespace rowcall
