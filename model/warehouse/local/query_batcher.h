#pragma once

#include "model/warehouse/local/joined_query.h"

namespace rowcall {

/// Sorts the attempts of one SELECT into groups that bind alike, and makes a batch of each group that can be
/// joined. Used by one thread.
class QueryBatcher
{
public:
    explicit QueryBatcher(const duck::Database &database);

    QList<Batch<SqlResult>> plan(const Statement &statement, const QList<Bindings> &attempts,
                                 const std::stop_token &stop);

private:
    struct Group
    {
        BoundStatement sample;
        QList<qsizetype> members;
        QList<NamedValues> parameters;
    };

    std::map<QString, Group> groupsOf(const Statement &statement, const QList<Bindings> &attempts);
    std::optional<JoinedQuery> queryFor(const Statement &statement, QString key, const Group &group,
                                        const Bindings &first);

    duck::Connection m_connection;
    MarkerBinder m_binder;
    QHash<QString, std::optional<JoinedQuery>> m_queries;
};

} // namespace rowcall
