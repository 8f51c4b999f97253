#pragma once

#include "model/table/table_reader.h"

#include <mutex>

namespace rowcall {

/// Pages through a local table of any length by DuckDB's row ids.
class LocalTableReader final : public TableReader
{
public:
    LocalTableReader(Warehouse &warehouse, const TableName &name, const TableQuery &query,
                     const std::stop_token &stop);

    TablePage page(qint64 first, qint64 count, const std::stop_token &stop) override;
    std::optional<qint64> find(const QString &text, qint64 from, const std::stop_token &stop) override;
    void readAll(const RowSink &sink, const std::stop_token &stop) override;

private:
    /// Gives the number of rows.
    qint64 putInOrder(const CatalogEntry &table, const TableQuery &query, const std::stop_token &stop);
    QString holdsText() const;

    std::mutex m_mutex;
    std::unique_ptr<Session> m_session;
    Fields m_columns;
    QString m_source; ///< A relation with the columns c0, c1, … and row_id.
    bool m_hasOrderTable = false;
    qint64 m_rowCount = 0;
};

} // namespace rowcall
