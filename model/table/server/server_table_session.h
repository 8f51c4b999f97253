#pragma once

#include "model/table/row_locations.h"
#include "model/table/save_plan.h"
#include "model/table/table_reader.h"
#include "model/warehouse/server/server_session.h"

namespace rowcall {

/// A connection used for one table: how its rows are read, told apart and changed. A row's id is a digest
/// of its primary key, or in a PostgreSQL table without one, its place.
class ServerTableSession
{
public:
    ServerTableSession(ServerWarehouse &warehouse, const TableName &name, std::stop_token stop);

    /// Empty if the rows can be edited.
    QString readOnlyReason() const;
    /// Whether more rows follow is in the result. With `withPlaces`, they are as idOf() needs them.
    SqlResult select(const TableQuery &query, const Extent &extent, bool withPlaces);
    SqlResult selectMore(qsizetype rows) { return m_session.fetchMore(rows, m_stop); }
    /// Takes a row's place off the end of its cells, if it is there, and gives the row's id.
    qint64 idOf(Values &cells) const;
    qsizetype columnCount() const { return m_entry.columns.size(); }

    QList<SaveStep> plan(const TableEdits &edits) const;
    RowLocations locate(const TableEdits &edits);
    /// See Table::save().
    void save(const TableEdits &edits);
    /// See Table::append().
    void append(const RowStream &rows);

private:
    bool usesPlaces() const { return m_entry.key.isEmpty() && m_entry.hasRowPlaces; }
    QString nameOf(qsizetype column) const
    {
        return m_traits.names.quoted({m_entry.columns.at(column).name});
    }
    qsizetype columnCalled(const QString &name) const;
    /// SQL for a cell as the grid shows it, which is in UTC for an instant.
    QString shownValueOf(qsizetype column) const;
    QString selectAll(bool withPlaces) const;
    /// `sql` for just that row.
    SaveStep forRow(SaveStep step, qint64 id, const TextRow &original, const TableEdits &edits) const;
    QString bindCell(SaveStep &step, const TableEdits &edits, int column, const CellText &text) const;
    SqlResult run(const SaveStep &step, const Extent &extent = {});

    std::stop_token m_stop;
    Dialect m_dialect;
    CatalogEntry m_entry;
    ServerSession m_session;
    ServerConnection::Traits m_traits;
    QString m_quotedName;
};

} // namespace rowcall
