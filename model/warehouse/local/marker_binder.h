#pragma once

#include "model/sql/rendered_sql.h"
#include "model/warehouse/local/marker_context.h"
#include "model/warehouse/warehouse.h"

#include <QHash>

namespace rowcall {

struct BoundStatement
{
    RenderedSql sql;
    NamedValues parameters;
    QHash<qsizetype, QString> spellingByToken;
};

/// Turns :markers into DuckDB parameters. Text is bound as the number or date that it spells where the SQL
/// around it wants one, and refused where DuckDB would round it.
class MarkerBinder
{
public:
    enum Spelling {
        Parameters,
        Literals, ///< For a statement that is only planned.
    };

    BoundStatement bind(duck::Connection &connection, const Statement &statement, const Bindings &bindings,
                        Spelling spelling);

    /// Drops what it has learned about statements, for when tables may have changed.
    void forget() { m_contexts.clear(); }

private:
    MarkerContexts contextsOf(duck::Connection &connection, const Statement &statement,
                              const MarkerUses &uses);

    QHash<QString, MarkerContexts> m_contexts;
};

/// Whether the SQL around a marker has no say in how this value is bound.
bool isBoundAsItIs(const Value &value);

} // namespace rowcall
