#pragma once

#include "model/table/table.h"

namespace rowcall {

class LocalWarehouse;

class LocalTable final : public Table
{
public:
    LocalTable(LocalWarehouse &warehouse, TableName name);

    std::shared_ptr<TableReader> read(const TableQuery &query, const std::stop_token &stop) override;
    void save(const TableEdits &edits, const std::stop_token &stop) override;
    QList<SaveStep> plan(const TableEdits &edits, const std::stop_token &stop) override;
    RowLocations locate(const TableEdits &edits, const std::stop_token &stop) override;
    void append(const RowStream &rows, const std::stop_token &stop) override;

private:
    LocalWarehouse &m_warehouse;
    TableName m_name;
};

} // namespace rowcall
