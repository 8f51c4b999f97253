#include "tests/model/warehouse/contract/contract.h"

#include "tests/support/servers.h"

namespace rowcall::test {

/// The contract on the warehouses that mariadb_test and spark_test leave. A server starts when it is first
/// needed.
class ContractTest : public QObject
{
    Q_OBJECT

    static constexpr Abilities sqliteLacks =
        Booleans | Decimals | StrictTypes | Instants | TimesOfDay | Lists;

    std::optional<PostgresServer> m_postgres;
    std::optional<PgBouncer> m_pool;

    PostgresServer &postgresServer() { return m_postgres ? *m_postgres : m_postgres.emplace(); }
    PgBouncer &pool() { return m_pool ? *m_pool : m_pool.emplace(postgresServer()); }

    void runOnPostgres(const ServerSettings &settings, Abilities lacks)
    {
        const PostgresServer &server = postgresServer();
        runContractRow({.lacks = lacks,
                        .prepare =
                            [&](const QString &) {
                                server.clear();
                                return settings;
                            },
                        .typeNames = {{"DOUBLE", "double precision"}, {"BLOB", "bytea"}},
                        .endlessQuery = "SELECT pg_sleep(600 * :n)",
                        .endlessQueriesRunning =
                            [&server] {
                                return server
                                    .sql("SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'PgSleep'")
                                    .toInt();
                            }});
    }

private slots:
    void local_data() { addContractRows(Savepoints); }
    void local() { runContractRow({.lacks = Savepoints}); }

    void postgres_data() { addContractRows({}); }
    void postgres() { runOnPostgres(postgresServer().settings("pg"), {}); }

    void pgBouncer_data() { addContractRows({}); }
    void pgBouncer() { runOnPostgres(pool().settings("pg"), {}); }

    void postgresOdbc_data() { addContractRows(Lists); }
    void postgresOdbc() { runOnPostgres(postgresServer().settings("odbc"), Lists); }

    void pgBouncerOdbc_data() { addContractRows(Lists); }
    void pgBouncerOdbc() { runOnPostgres(pool().settings("odbc"), Lists); }

    void sqlite_data() { addContractRows(sqliteLacks); }
    void sqlite()
    {
        runContractRow(
            {.lacks = sqliteLacks,
             .prepare =
                 [](const QString &folder) {
                     return odbcSettings("lite", "Driver=SQLite3;Database=" + folder + "/Zürich 東京.db");
                 },
             .endlessQuery = "WITH RECURSIVE r(i) AS (SELECT 1 UNION ALL SELECT i FROM r WHERE :n > 0) "
                             "SELECT max(i) FROM r"});
    }
};

ROWCALL_SUITE(ContractTest)

} // namespace rowcall::test

#include "contract_test.moc"
