#pragma once

#include "model/table/table.h"
#include "model/warehouse/server/server_warehouse.h"

namespace rowcall {

class ServerTable final : public Table
{
public:
    ServerTable(ServerWarehouse &warehouse, TableName name);

    std::shared_ptr<TableReader> read(const TableQuery &query, const std::stop_token &stop) override;
    void save(const TableEdits &edits, const std::stop_token &stop) override;
    QList<SaveStep> plan(const TableEdits &edits, const std::stop_token &stop) override;
    RowLocations locate(const TableEdits &edits, const std::stop_token &stop) override;
    void append(const RowStream &rows, const std::stop_token &stop) override;

private:
    ServerWarehouse &m_warehouse;
    TableName m_name;
};

} // namespace rowcall
