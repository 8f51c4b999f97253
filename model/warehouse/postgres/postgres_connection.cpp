#include "model/warehouse/postgres/postgres_connection.h"

#include "model/warehouse/postgres/postgres_catalog.h"
#include "model/warehouse/postgres/postgres_functions.h"
#include "model/warehouse/postgres/postgres_types.h"
#include "model/warehouse/server/text_rows.h"
#include "model/warehouse/server/waiting.h"

#include <QHash>
#include <QRegularExpression>

namespace rowcall {
namespace {

constexpr Oid textOid = 25;
constexpr qsizetype maxPostgresPlans = 64;
constexpr size_t maxPostgresParameters = 65535;

Fields columnsIn(const PGresult *result)
{
    Fields columns;
    for (int i = 0; i < PQnfields(result); ++i)
        columns.append({QString::fromUtf8(PQfname(result, i)),
                        typeOfPostgresColumn(PQftype(result, i), PQfmod(result, i))});
    return columns;
}

class PostgresConnection final : public ServerConnection
{
public:
    PostgresConnection(const ServerSettings &settings, const QString &password, const std::stop_token &stop)
        : m_link(settings, password, stop)
        , m_setUpSql("SET client_encoding = 'UTF8'; " + postgresSessionSettings(settings.timeZone).toUtf8())
    {
        m_link.run(m_setUpSql, stop);
    }

    Traits traits() const override { return {{'"', NameStyle::Lower}, "text", true, true, true, true}; }
    bool isOpen() const override { return m_link.isOpen(); }
    bool isInTransaction() const override { return m_owesBegin || m_link.isInTransaction(); }

    bool renew(bool, const std::stop_token &stop) override
    {
        m_plans.clear();
        m_stalePlans.clear();
        m_functions.forget();
        return runBriefly("DISCARD ALL", stop) && runBriefly(m_setUpSql, stop);
    }

    void begin(Access access, const std::stop_token &stop) override
    {
        m_owesBegin = access == Access::ReadWrite;
        if (!m_owesBegin)
            m_link.run("BEGIN READ ONLY", stop);
    }

    void commit(const std::stop_token &stop) override
    {
        if (!std::exchange(m_owesBegin, false))
            m_link.run("COMMIT", stop);
    }

    void rollBack() override
    {
        if (!std::exchange(m_owesBegin, false) && !runBriefly("ROLLBACK", {}))
            m_link.close();
    }

    void forgetPlans() override
    {
        m_stalePlans += std::exchange(m_plans, {}).values();
        m_functions.forget();
    }

    SqlResult start(const ServerStatement &statement, const Extent &extent,
                    const std::stop_token &stop) override
    {
        m_sql = rendered(statement);
        m_rows.reset();
        SqlResult result = inUserText([&] {
            send(callOf(m_sql->text().toUtf8(), statement, stop));
            return read(extent.rows, stop);
        });
        if (!extent.continues)
            m_link.dropRest();
        return result;
    }

    SqlResult fetch(qsizetype rows, const std::stop_token &stop) override
    {
        return inUserText([&] { return read(rows, stop); });
    }

    QList<RowSet> runTogether(const QList<ServerStatement> &queries, const std::stop_token &stop) override
    {
        const QByteArray sql = rendered(queries.first()).text().toUtf8();
        std::vector<Call> calls;
        for (const ServerStatement &query : queries)
            calls.push_back(callOf(sql, query, stop));
        m_link.sendTogether([&calls](PGconn *connection) {
            return std::ranges::all_of(calls,
                                       [connection](const Call &call) { return call(connection) != 0; });
        });
        const auto dropRest = qScopeGuard([this] { m_link.dropRest(); });
        QList<RowSet> results;
        qint64 bytes = 0;
        m_rows.reset();
        while (const PostgresResult result = m_link.next(stop)) {
            takeRows(result.get());
            if (PQresultStatus(result.get()) == PGRES_SINGLE_TUPLE)
                continue;
            results << (m_rows ? m_rows->take() : RowSet());
            m_rows.reset();
            checkOutputLimits(0, bytes += results.last().byteSize());
        }
        return results;
    }

    QList<Type> typesOfMarkers(const ServerStatement &statement, const QList<size_t> &asked,
                               const std::stop_token &stop) override
    {
        QList<Oid> types = typesOf(statement);
        for (const size_t index : asked)
            types[qsizetype(index)] = 0;
        QList<Type> places(asked.size());
        try {
            prepare("", rendered(statement).text().toUtf8(), types, stop);
        } catch (const ServerError &) {
            return places;
        }
        for (qsizetype i = 0; i < asked.size(); ++i)
            places[i] = typeOfPostgresColumn(types[qsizetype(asked[i])], -1);
        return places;
    }

    Fields describe(const ServerStatement &statement, const std::stop_token &stop) override
    {
        m_sql = rendered(statement);
        QList<Oid> types = typesOf(statement);
        return inUserText([&] { return prepare("", m_sql->text().toUtf8(), types, stop); });
    }

    bool hasHiddenEffects(const Statement &statement, const std::stop_token &stop) override
    {
        return m_functions.mayHaveEffects(statement, [&](const QString &sql) {
            return PQntuples(m_link.run(sql.toUtf8(), stop).get()) > 0;
        });
    }

    void checkSyntax(const ServerStatement &statement, const std::stop_token &stop) override
    {
        try {
            describe(statement, stop);
        } catch (const ServerError &error) {
            // An earlier task may yet create what is missing.
            if (error.state() == "42601")
                throw;
        }
    }

    Catalog catalog(const QStringList &name, const std::stop_token &stop) override
    {
        return readPostgresCatalog(m_link, name.value(name.size() - 1), stop);
    }

private:
    using Call = std::function<int(PGconn *)>;

    static RenderedSql rendered(const ServerStatement &statement)
    {
        if (statement.values.size() > maxPostgresParameters)
            throw Error(Tr::tr("The statement has more than 65,535 markers, which is PostgreSQL's limit."));
        return statement.render([](size_t index) { return '$' + QString::number(index + 1); });
    }

    static QList<Oid> typesOf(const ServerStatement &statement)
    {
        QList<Oid> types;
        for (const Value &value : statement.values)
            types << postgresTypeOf(value.type()).oid;
        return types;
    }

    bool runBriefly(const QByteArray &sql, const std::stop_token &stop)
    {
        try {
            m_link.send([&sql](PGconn *connection) { return PQsendQuery(connection, sql.constData()); });
            m_link.hurry(connectTimeout);
            m_link.last(stop);
            return true;
        } catch (const Error &) {
            return false;
        }
    }

    template <typename Work>
    std::invoke_result_t<Work> inUserText(Work work)
    {
        try {
            return work();
        } catch (const ServerError &error) {
            // The table behind a plan has changed.
            if (error.state() == "0A000")
                forgetPlans();
            const std::u32string before =
                m_sql->text().toStdU32String().substr(0, std::max<qsizetype>(error.position(), 0));
            throw ServerError(error.message(), error.state(),
                              m_sql->sourcePosition(QString::fromStdU32String(before).size()));
        }
    }

    /// Replaces each 0 among `types` with the type that the server has chosen. A failure leaves an open
    /// transaction usable.
    Fields prepare(const QByteArray &name, const QByteArray &sql, QList<Oid> &types,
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

    QByteArray planFor(const QByteArray &sql, QList<Oid> types, const std::stop_token &stop)
    {
        const std::pair key(sql, types);
        if (const auto known = m_plans.constFind(key); known != m_plans.cend())
            return *known;
        if (m_plans.size() >= maxPostgresPlans)
            forgetPlans();
        if (!m_stalePlans.isEmpty()) {
            // The user may have deallocated them already, and an error would end an open transaction.
            const PostgresResult left = m_link.run(
                "SELECT string_agg('DEALLOCATE ' || name, ';') FROM pg_prepared_statements WHERE name IN ('"
                    + std::exchange(m_stalePlans, {}).join("','") + "')",
                stop);
            m_link.run(PQgetvalue(left.get(), 0, 0), stop);
        }
        QByteArray name = "rowcall_" + QByteArray::number(++m_planCount);
        prepare(name, sql, types, stop);
        m_plans.insert(key, name);
        return name;
    }

    static Call plainCallOf(const QByteArray &sql)
    {
        return [sql](PGconn *connection) {
            return PQsendQueryParams(connection, sql.constData(), 0, nullptr, nullptr, nullptr, nullptr, 0);
        };
    }

    Call callOf(const QByteArray &sql, const ServerStatement &statement, const std::stop_token &stop)
    {
        if (statement.values.empty())
            return plainCallOf(sql);
        QByteArrayList texts;
        QList<const char *> parameters;
        for (const Value &value : statement.values)
            parameters << (value.isNull() ? nullptr : texts.emplace_back(toPostgresText(value)).constData());
        // The texts are shared, not copied, so the pointers into them stay good.
        return [plan = planFor(sql, typesOf(statement), stop), texts, parameters](PGconn *connection) {
            return PQsendQueryPrepared(connection, plan.constData(), int(parameters.size()),
                                       parameters.constData(), nullptr, nullptr, 0);
        };
    }

    /// The rows come one by one, since libpq would otherwise hold the whole result, however large.
    void send(const Call &call)
    {
        if (std::exchange(m_owesBegin, false))
            m_link.sendTogether([&call](PGconn *connection) {
                return plainCallOf("BEGIN")(connection) != 0 && call(connection) != 0;
            });
        else
            m_link.send([&call](PGconn *connection) {
                return call(connection) != 0 && PQsetSingleRowMode(connection) != 0;
            });
    }

    SqlResult read(qsizetype rowCount, const std::stop_token &stop)
    {
        auto dropRest = qScopeGuard([this] { m_link.dropRest(); });
        SqlResult page;
        while (const PostgresResult result = m_link.next(stop)) {
            takeRows(result.get());
            const QByteArray verb = QByteArray(PQcmdStatus(result.get())).left(6);
            if (verb == "INSERT" || verb == "UPDATE" || verb == "DELETE" || verb == "MERGE ")
                page.changedRows = QByteArray(PQcmdTuples(result.get())).toLongLong();
            page.hasMore = m_rows && m_rows->rowCount() > rowCount;
            if (page.hasMore)
                break;
        }
        dropRest.dismiss();
        page.rows = m_rows ? m_rows->take() : RowSet();
        return page;
    }

    void takeRows(const PGresult *result)
    {
        const int width = PQnfields(result);
        if (!m_rows && width > 0)
            m_rows.emplace(columnsIn(result), parsePostgresText);
        for (int row = 0; row < PQntuples(result); ++row) {
            for (int i = 0; i < width; ++i)
                m_rows->add(PQgetisnull(result, row, i) != 0
                                ? QByteArrayView()
                                : QByteArrayView(PQgetvalue(result, row, i), PQgetlength(result, row, i)));
        }
    }

    PostgresLink m_link;
    QByteArray m_setUpSql;
    bool m_owesBegin = false; ///< BEGIN travels with the first statement, which saves a round trip.
    std::optional<RenderedSql> m_sql;
    std::optional<TextRows> m_rows;
    QHash<std::pair<QByteArray, QList<Oid>>, QByteArray> m_plans;
    QByteArrayList m_stalePlans;
    qint64 m_planCount = 0;
    PostgresFunctions m_functions;
};

} // namespace

QString postgresSessionSettings(const QTimeZone &zone)
{
    return "SET TimeZone = " + quoteString(zone.id())
           + "; SET DateStyle = 'ISO'; SET extra_float_digits = 3; SET standard_conforming_strings = on; SET "
             "bytea_output = hex";
}

qsizetype untypedParameterIn(const ServerError &error)
{
    static const QRegularExpression parameter(R"(\$(\d+))");
    const bool isUntyped = error.state() == "42P18" || error.state() == "42P08";
    return isUntyped ? parameter.match(error.message()).captured(1).toLongLong() - 1 : -1;
}

ServerKind postgresKind()
{
    return {.type = "postgresql",
            .label = "PostgreSQL",
            .settings = {{"host", Tr::tr("Host"), "localhost"},
                         {"port", Tr::tr("Port"), "5432", false},
                         {"database", Tr::tr("Database")},
                         {"user", Tr::tr("User"), {}, false},
                         {"sslmode",
                          Tr::tr("TLS"),
                          {},
                          false,
                          {"prefer", "require", "verify-ca", "verify-full", "allow", "disable"}},
                         {"sslrootcert", Tr::tr("Root certificate"),
                          Tr::tr("A file, if the authority is private"), false}},
            .secretLabel = Tr::tr("Password"),
            .pipelines = true,
            .rollsBackAll = true,
            .makeConnector = []() -> ServerKind::Connector {
                return
                    [](const ServerSettings &settings, const QString &password, const std::stop_token &stop) {
                        return std::make_unique<PostgresConnection>(settings, password, stop);
                    };
            }};
}

} // namespace rowcall
