#pragma once

#include "model/sql/rendered_sql.h"
#include "model/warehouse/markers/marker_resolver.h"
#include "model/warehouse/session.h"

namespace rowcall {

namespace duck {
class Connection;
}

struct BoundStatement
{
    Statement statement; ///< With its lists written out.
    RenderedSql sql;
    NamedValues parameters;
    QHash<qsizetype, QString> spellingByToken;
    QSet<qsizetype> listTokens; ///< The items of lists, which are spelled as literals.
    /// The markers whose values have to be bound in full, however plain they are.
    QStringList checkedMarkers;
};

/// Turns :markers into DuckDB parameters, with the values that the marker policy gives them.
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
    void forget() { m_resolver.forget(); }

private:
    MarkerResolver m_resolver;
};

} // namespace rowcall
