#include "model/warehouse/postgres/postgres_plans.h"

#include "model/warehouse/postgres/postgres_connection.h"
#include "model/warehouse/postgres/postgres_types.h"
#include "model/warehouse/server/waiting.h"

#include <QUuid>

namespace rowcall {
namespace {

constexpr Oid textOid = 25;
constexpr qsizetype maxPostgresPlans = 64;

} // namespace

PostgresCall plainCallOf(const QByteArray &sql)
{
    return [sql](PGconn *connection) {
        return PQsendQueryParams(connection, sql.constData(), 0, nullptr, nullptr, nullptr, nullptr, 0);
    };
}

QList<Oid> postgresTypesOf(const Values &values)
{
    QList<Oid> types;
    for (const Value &value : values)
        types << postgresTypeOf(value.type()).oid;
    return types;
}

Fields columnsIn(const PGresult *result)
{
    Fields columns;
    for (int i = 0; i < PQnfields(result); ++i)
        columns.append({QString::fromUtf8(PQfname(result, i)),
                        typeOfPostgresColumn(PQftype(result, i), PQfmod(result, i))});
    return columns;
}

bool runBriefly(PostgresLink &link, const QByteArray &sql, const std::stop_token &stop)
{
    try {
        link.send([&sql](PGconn *connection) { return PQsendQuery(connection, sql.constData()); });
        link.hurry(connectTimeout);
        link.last(stop);
        return true;
    } catch (const Error &) {
        return false;
    }
}

PostgresPlans::PostgresPlans(PostgresLink &link, bool keepsNames)
    : m_link(link)
    , m_keepsNames(keepsNames)
{
}

void PostgresPlans::forget()
{
    for (const Plan &plan : std::exchange(m_plans, {})) {
        if (m_keepsNames)
            m_staleNames << plan.name;
    }
}

Fields PostgresPlans::prepare(const QByteArray &name, const QByteArray &sql, QList<Oid> &types,
                              const std::stop_token &stop)
{
    m_link.dropRest();
    const bool isGuarded = m_link.isInTransaction();
    if (isGuarded)
        m_link.run("SAVEPOINT rowcall_prepare", stop);
    Fields columns;
    try {
        m_link.send([&](PGconn *connection) {
            return PQsendPrepare(connection, name.constData(), sql.constData(), int(types.size()),
                                 types.constData());
        });
        m_link.last(stop);
        m_link.send(
            [&name](PGconn *connection) { return PQsendDescribePrepared(connection, name.constData()); });
        const PostgresResult description = m_link.last(stop);
        for (int i = 0; i < types.size(); ++i)
            types[i] = PQparamtype(description.get(), i);
        columns = columnsIn(description.get());
    } catch (const ServerError &error) {
        if (isGuarded)
            m_link.run("ROLLBACK TO rowcall_prepare; RELEASE rowcall_prepare", {});
        const qsizetype open = untypedParameterIn(error);
        if (types.value(open, textOid) != 0)
            throw;
        types[open] = textOid;
        return prepare(name, sql, types, stop);
    }
    if (isGuarded)
        m_link.run("RELEASE rowcall_prepare", stop);
    return columns;
}

PostgresPlans::Plan PostgresPlans::planFor(const QByteArray &sql, const QList<Oid> &types,
                                           const std::stop_token &stop)
{
    const std::pair key(sql, types);
    if (const auto known = m_plans.constFind(key); known != m_plans.cend())
        return *known;
    if (m_plans.size() >= maxPostgresPlans)
        forget();
    if (!m_staleNames.isEmpty()) {
        // They may have been deallocated already, and an error would end an open transaction.
        const PostgresResult left = m_link.run(
            "SELECT string_agg('DEALLOCATE ' || name, ';') FROM pg_prepared_statements WHERE name IN ('"
                + std::exchange(m_staleNames, {}).join("','") + "')",
            stop);
        m_link.run(PQgetvalue(left.get(), 0, 0), stop);
    }
    // No other connection has this name, so not even a pooler that went unnoticed can run another's
    // statement.
    Plan plan{m_keepsNames ? "rowcall_" + QUuid::createUuid().toByteArray(QUuid::Id128) : QByteArray(),
              types};
    prepare(plan.name, sql, plan.types, stop);
    return *m_plans.insert(key, plan);
}

PostgresCall PostgresPlans::callOf(const QByteArray &sql, const Values &values, const std::stop_token &stop)
{
    QByteArrayList texts;
    QList<const char *> parameters;
    for (const Value &value : values)
        parameters << (value.isNull() ? nullptr : texts.emplace_back(toPostgresText(value)).constData());
    // The texts are shared, not copied, so the pointers into them stay good.
    return [plan = planFor(sql, postgresTypesOf(values), stop), sql, texts, parameters](PGconn *connection) {
        const auto count = int(parameters.size());
        if (plan.name.isEmpty())
            return PQsendQueryParams(connection, sql.constData(), count, plan.types.constData(),
                                     parameters.constData(), nullptr, nullptr, 0);
        return PQsendQueryPrepared(connection, plan.name.constData(), count, parameters.constData(), nullptr,
                                   nullptr, 0);
    };
}

} // namespace rowcall
