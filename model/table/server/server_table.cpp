#include "model/table/server/server_table.h"

#include "model/table/server/server_table_reader.h"
#include "model/table/server/server_table_session.h"

namespace rowcall {

ServerTable::ServerTable(ServerWarehouse &warehouse, TableName name)
    : m_warehouse(warehouse)
    , m_name(std::move(name))
{
}

std::shared_ptr<TableReader> ServerTable::read(const TableQuery &query, const std::stop_token &stop)
{
    return std::make_shared<ServerTableReader>(m_warehouse, m_name, query, stop);
}

void ServerTable::save(const TableEdits &edits, const std::stop_token &stop)
{
    ServerTableSession(m_warehouse, m_name, stop).save(edits);
}

QList<SaveStep> ServerTable::plan(const TableEdits &edits, const std::stop_token &stop)
{
    return ServerTableSession(m_warehouse, m_name, stop).plan(edits);
}

RowLocations ServerTable::locate(const TableEdits &edits, const std::stop_token &stop)
{
    return ServerTableSession(m_warehouse, m_name, stop).locate(edits);
}

void ServerTable::append(const RowStream &rows, const std::stop_token &stop)
{
    ServerTableSession(m_warehouse, m_name, stop).append(rows);
}

} // namespace rowcall
