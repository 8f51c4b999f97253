#pragma once

#include "model/warehouse/postgres/postgres_link.h"

#include <QHash>

namespace rowcall {

using PostgresCall = std::function<int(PGconn *)>;

PostgresCall plainCallOf(const QByteArray &sql);
QList<Oid> postgresTypesOf(const Values &values);
Fields columnsIn(const PGresult *result);

/// Runs SQL of Rowcall's own that a working server answers at once. False if that fails.
bool runBriefly(PostgresLink &link, const QByteArray &sql, const std::stop_token &stop);

/// The prepared statements of one connection.
class PostgresPlans
{
public:
    /// A statement can be kept under a name only where the server's session is the connection's own.
    PostgresPlans(PostgresLink &link, bool keepsNames);

    /// Prepares the statement if that has not been done.
    PostgresCall callOf(const QByteArray &sql, const Values &values, const std::stop_token &stop);
    /// Replaces each 0 among `types` with the type that the server has chosen, and gives the result's
    /// columns. A failure leaves an open transaction usable.
    Fields describe(const QByteArray &sql, QList<Oid> &types, const std::stop_token &stop)
    {
        return prepare({}, sql, types, stop);
    }
    /// For when tables may have changed.
    void forget();

private:
    struct Plan
    {
        QByteArray name;
        QList<Oid> types;
    };

    Fields prepare(const QByteArray &name, const QByteArray &sql, QList<Oid> &types,
                   const std::stop_token &stop);
    Plan planFor(const QByteArray &sql, const QList<Oid> &types, const std::stop_token &stop);

    PostgresLink &m_link;
    bool m_keepsNames;
    QHash<std::pair<QByteArray, QList<Oid>>, Plan> m_plans;
    QByteArrayList m_staleNames;
};

} // namespace rowcall
