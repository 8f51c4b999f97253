#pragma once

#include "model/warehouse/duckdb/duck_connection.h"
#include "model/warehouse/local/marker_binder.h"
#include "model/warehouse/warehouse.h"

namespace rowcall {

/// One SELECT joined to a table of its inputs, so that the tables that it reads are scanned once for all of
/// them.
class JoinedQuery
{
public:
    /// Nothing unless the answers are known to equal those of single runs. `sample` is the statement bound
    /// for one input, and `withLiterals` the same for planning. `varying` are the places of the parameters
    /// that differ.
    static std::optional<JoinedQuery> build(duck::Connection &connection, const BoundStatement &sample,
                                            const QString &withLiterals, const QList<qsizetype> &varying);

    /// One table for each of `inputs`, which have the sample's parameter names and types.
    QList<SqlResult> run(duck::Connection &connection, const QList<NamedValues> &inputs) const;

private:
    QString m_sql;
    QList<qsizetype> m_varying;
    Fields m_inputColumns;
    Fields m_output;
};

} // namespace rowcall
