#pragma once

#include "model/sql/names.h"
#include "model/warehouse/duckdb/duck_connection.h"

namespace rowcall::duck {

/// Adds rows to a table in bulk. Mixed values go in as their JSON.
class RowAppender
{
public:
    RowAppender(const Connection &connection, const TableName &table);

    /// With `id`, each row is preceded by that and by its position in `rows`.
    void append(const RowSet &rows, std::optional<qint64> id = std::nullopt);
    /// Writes what is still buffered.
    void close();

private:
    void check(bool succeeded) const;

    Appender m_appender;
};

} // namespace rowcall::duck
