#include "tests/support/sandbox.h"
#include "tests/support/servers.h"
#include "tests/support/suite.h"

namespace rowcall::test {

class PoolerTest : public QObject
{
    Q_OBJECT

    RunRecord runLoop(const QString &lookup, const QString &body, int concurrency = 1)
    {
        return m_box->run(on("pg", m_box->loopJob(lookup, body, concurrency)));
    }

    std::optional<PostgresServer> m_server;
    /// With one server session, whatever a client leaves behind reaches the next.
    std::optional<PgBouncer> m_pool;
    std::optional<Sandbox> m_box;

private slots:
    void initTestCase()
    {
        m_server.emplace();
        m_pool.emplace(*m_server, 1);
    }

    void init()
    {
        m_box.emplace();
        m_box->add(m_pool->settings("pg"));
        m_server->sql("DROP SCHEMA public CASCADE; CREATE SCHEMA public; CREATE TABLE t AS SELECT "
                      "generate_series(0, 199) AS n;"
                      "CREATE TABLE other AS TABLE t");
    }

    void cleanup() { m_box.reset(); }

    void eachTaskRunsItsOwnStatement()
    {
        Job job = on("pg", m_box->loopJob("SELECT range::INT AS n FROM range(200)",
                                          "SELECT n FROM t WHERE n = :n", 3));
        Task deleting = *job.task("loop");
        deleting.key = "deleting";
        Task deletion = m_box->sqlTask("deletion", "DELETE FROM other WHERE n = :n AND n % 2 = 0");
        deletion.parent = deleting.key;
        deletion.parameters = job.task("body")->parameters;
        job.tasks << deleting << deletion;
        const RunRecord run = m_box->run(on("pg", job, "deletion"));
        QCOMPARE(m_box->outputs(run), m_server->sql("SELECT string_agg(n::text, ' | ' ORDER BY n) FROM t"));
        QCOMPARE(m_server->sql("SELECT count(*), min(n) FROM other"), "100,1");
    }

    void settingsOfOtherClientsChangeNoValue()
    {
        m_pool->sql("SET extra_float_digits = -5; SET bytea_output = escape");
        QCOMPARE(m_box->outputs(runLoop("SELECT 1 AS n", "SELECT 0.1::float8 + 0.2 * :n, '\\x00ff'::bytea")),
                 "0.30000000000000004,\\x00\\xFF");
    }

    void anAttemptsStateReachesNoOtherClient_data()
    {
        QTest::addColumn<QString>("ending");
        QTest::newRow("success") << "SELECT count(*) + :n FROM mine";
        QTest::newRow("failure") << "BEGIN; COMMIT; SELECT :n / 0";
        QTest::newRow("failing commit") << "BEGIN; COMMIT; CREATE TEMP TABLE u (n int UNIQUE INITIALLY "
                                           "DEFERRED); INSERT INTO u VALUES (:n), (:n)";
    }

    void anAttemptsStateReachesNoOtherClient()
    {
        QFETCH(const QString, ending);
        const RunRecord run = runLoop(
            "SELECT range::INT AS n FROM range(4)",
            "SET search_path = nowhere; CREATE TEMP TABLE mine (n int); SELECT pg_advisory_lock(1);" + ending,
            2);
        const QString outputs = m_box->outputs(run);
        VERIFY_CONTAINS(outputs, QRegularExpression("^0 \\| 1 \\| 2 \\| 3$|division by zero|duplicate key"));
        QVERIFY2(!outputs.contains("relation \"mine\""), qPrintable(outputs));
        QCOMPARE(m_pool->sql("SELECT count(*), to_regclass('mine'), current_setting('extra_float_digits'), "
                             "(SELECT count(*) FROM pg_locks WHERE locktype = 'advisory') FROM t"),
                 "200,NULL,1,0");
    }

    void aProcedureThatCommitsLeavesNoState()
    {
        m_server->sql("CREATE PROCEDURE p() LANGUAGE plpgsql AS 'BEGIN DELETE FROM other; SET search_path = "
                      "nowhere; COMMIT; END'");
        QCOMPARE(m_box->states(runLoop("FROM range(2)", "CALL p()")), "success success");
        QCOMPARE(m_pool->sql("SELECT count(*) FROM other"), "0");
    }

    void anEditorKeepsItsStateAndOtherwiseHoldsNoSession()
    {
        const std::unique_ptr<Session> editor = m_box->workspace().warehouse("pg").openSession();
        editor->query("DELETE FROM other; VACUUM other");
        QVERIFY(editor->execute(Script("SELECT generate_series(1, 1e15)"), {}, 10, {}).hasMore);
        editor->query(
            "BEGIN; INSERT INTO other VALUES (1); ROLLBACK; BEGIN; INSERT INTO other VALUES (2); COMMIT");
        QCOMPARE(m_pool->sql("TABLE other"), "2");

        editor->query("CREATE TEMP TABLE mine AS SELECT now() AS created; SET TimeZone = 'Asia/Tokyo'");
        VERIFY_FAILS(editor->query("SELECT 1 / 0"), "division by zero");
        QCOMPARE(rowsText(editor
                              ->query("INSERT INTO other VALUES (3); SELECT now() > created, "
                                      "current_setting('TimeZone') FROM mine")
                              .rows),
                 "true,Asia/Tokyo");
        QVERIFY(!editor->isInTransaction());
        QCOMPARE(m_server->sql("TABLE other"), "2;3");
    }
};

ROWCALL_SUITE(PoolerTest)

} // namespace rowcall::test

#include "pooler_test.moc"
