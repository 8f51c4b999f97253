#include "model/table/server/server_table_reader.h"

#include "model/data/size_limits.h"
#include "model/table/server/server_table_session.h"

namespace rowcall {

ServerTableReader::ServerTableReader(ServerWarehouse &warehouse, TableName name, TableQuery query,
                                     const std::stop_token &stop)
    : m_warehouse(warehouse)
    , m_name(std::move(name))
    , m_query(std::move(query))
{
    ServerTableSession table(warehouse, m_name, stop);
    const SqlResult result = table.select(m_query, {limits::serverGridRows}, true);
    m_rows = result.rows;
    described() = {m_rows.columns().mid(0, table.columnCount()),
                   std::min<qint64>(m_rows.rowCount(), limits::serverGridRows), result.hasMore,
                   table.readOnlyReason()};
    for (qint64 row = 0; row < description().rowCount; ++row) {
        Values cells = m_rows.row(row);
        m_ids << (description().readOnlyReason.isEmpty() ? table.idOf(cells) : row);
    }
}

Values ServerTableReader::cellsOf(qint64 row) const
{
    Values cells = m_rows.row(row);
    cells.resize(description().columns.size());
    return cells;
}

TablePage ServerTableReader::page(qint64 first, qint64 count, const std::stop_token &)
{
    TablePage page{m_ids.mid(first, count), RowSet(description().columns)};
    for (qint64 row = first; row < first + page.rowIds.size(); ++row)
        page.rows.append(cellsOf(row));
    return page;
}

std::optional<qint64> ServerTableReader::find(const QString &text, qint64 from, const std::stop_token &stop)
{
    const auto holdsText = [&text](const Value &cell) {
        return !cell.isNull() && toText(cell).contains(text, Qt::CaseInsensitive);
    };
    for (qint64 step = 0; step < m_ids.size() && !stop.stop_requested(); ++step) {
        if (const qint64 row = (from + step) % m_ids.size(); std::ranges::any_of(cellsOf(row), holdsText))
            return row;
    }
    return std::nullopt;
}

void ServerTableReader::readAll(const RowSink &sink, const std::stop_token &stop)
{
    if (!description().hasMoreRows) {
        sink(page(0, m_ids.size(), stop).rows);
        return;
    }
    ServerTableSession table(m_warehouse, m_name, stop);
    for (SqlResult part = table.select(m_query, {limits::serverGridRows, true}, false);;
         part = table.selectMore(limits::serverGridRows)) {
        if (part.rows.columns() != description().columns)
            throw Error(Tr::tr("The table's columns have changed. Refresh it."));
        sink(part.rows);
        if (!part.hasMore)
            return;
    }
}

} // namespace rowcall
