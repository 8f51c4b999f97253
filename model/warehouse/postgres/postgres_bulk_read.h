#pragma once

#include "model/warehouse/postgres/postgres_link.h"
#include "model/warehouse/session.h"

namespace rowcall {

/// Reads a query's rows through a binary COPY, which costs both sides a fraction of what text does.
class PostgresBulkRead
{
public:
    /// Nothing, with no rows read, if the query has a column of a type that only text can carry.
    static std::optional<PostgresBulkRead> start(PostgresLink &link, const QByteArray &query,
                                                 const std::stop_token &stop);

    /// Throws for a value that Rowcall's type cannot hold, such as an infinite date.
    SqlResult read(qsizetype rowCount, const std::stop_token &stop);

private:
    PostgresBulkRead(PostgresLink &link, Fields columns);

    PostgresLink *m_link;
    Fields m_columns;
    bool m_hasHeader = false;
};

} // namespace rowcall
