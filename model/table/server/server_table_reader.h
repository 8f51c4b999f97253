#pragma once

#include "model/table/table_reader.h"
#include "model/warehouse/server/server_warehouse.h"

namespace rowcall {

/// Holds the first rows of a server's table, so that no connection or lock is kept while they are in view.
/// The server sorts and filters.
class ServerTableReader final : public TableReader
{
public:
    ServerTableReader(ServerWarehouse &warehouse, TableName name, TableQuery query,
                      const std::stop_token &stop);

    TablePage page(qint64 first, qint64 count, const std::stop_token &stop) override;
    std::optional<qint64> find(const QString &text, qint64 from, const std::stop_token &stop) override;
    void readAll(const RowSink &sink, const std::stop_token &stop) override;

private:
    Values cellsOf(qint64 row) const;

    ServerWarehouse &m_warehouse;
    TableName m_name;
    TableQuery m_query;
    RowSet m_rows;
    QList<qint64> m_ids;
};

} // namespace rowcall
