#include "model/data/value_text.h"
#include "model/job/check_type.h"
#include "model/job/copy_type.h"
#include "model/table/copy/look_back.h"
#include "tests/support/sandbox.h"
#include "tests/support/servers.h"
#include "tests/support/suite.h"

namespace rowcall::test {

class CopyTaskTest : public QObject
{
    Q_OBJECT

    static Task copyOf(const QMap<QString, QString> &settings)
    {
        Task task{.key = "copy", .type = &copyType()};
        task.settings.setText("from_warehouse_id", "pg");
        for (const auto [field, text] : settings.asKeyValueRange())
            task.settings.setText(field, text);
        return task;
    }

    QString run(const Task &task) { return m_box->output(m_box->run({.tasks = {task}}), task.key); }

    std::optional<PostgresServer> m_server;
    std::optional<Sandbox> m_box;

private slots:
    void initTestCase() { m_server.emplace(); }
    void cleanupTestCase() { m_server.reset(); }

    void init()
    {
        m_server->sql("DROP SCHEMA public CASCADE; CREATE SCHEMA public");
        m_box.emplace();
        m_box->add(m_server->settings("pg"));
    }
    void cleanup() { m_box.reset(); }

    void manyRowsOfEachTypeArriveAsASingleQueryGivesThem_data()
    {
        QTest::addColumn<QString>("more");
        QTest::newRow("in binary") << "";
        QTest::newRow("as text")
            << ", md5(n::text)::uuid AS u, ARRAY[n, 1] AS list, n * interval '1 s' AS span";
    }

    void manyRowsOfEachTypeArriveAsASingleQueryGivesThem()
    {
        QFETCH(const QString, more);
        m_server->sql(
            "CREATE TABLE t AS SELECT n, (n % 999 - 500)::smallint AS small, n * -1234567890123 AS big, n % "
            "2 = 0 AS flag,"
            "(n::numeric * n * n * 12345678901.987654321 * (n % 3 - 1))::numeric(38, 9) AS wide, (n / 1000.0 "
            "- 10)::numeric(9, 3) AS narrow,"
            "(n % 7 * 10000)::numeric(5, 0) AS round, (n / 7.0)::real AS single, n / 7.0::float8 AS twice,"
            "nullif(repeat('é', n % 20), 'é') AS word, 'a'::char(3) AS padded, decode(to_hex(n + 1048576 * "
            "256 * 2), 'hex') AS bytes,"
            "DATE '1960-01-01' + n AS day, TIME '00:00' + n * interval '1.000001 s' AS clock,"
            "TIMESTAMP '1999-12-25' + n * interval '61.000001 s' AS moment, TIMESTAMPTZ '2027-03-20' + n * "
            "interval '1 min' AS instant"
            + more + " FROM generate_series(1, 25000) AS n");
        QCOMPARE(run(copyOf({{"from_table", "t"}, {"table", "t"}})), "25000,NULL");
        const auto rowsOn = [this](const QString &id) {
            return m_box->workspace().warehouse(id).openSession()->query("SELECT * FROM t ORDER BY n").rows;
        };
        QVERIFY(rowsOn(localWarehouseId) == rowsOn("pg"));
    }

    void aValueThatWouldChangeIsRefusedAndNothingIsLost()
    {
        m_server->sql("CREATE TABLE t AS SELECT 2.25::numeric(9, 2) AS amount, DATE 'infinity' AS day");
        m_box->sql("CREATE TABLE t (day TEXT, other INT DEFAULT 7, amount DECIMAL(9, 1)); INSERT INTO t "
                   "(amount) VALUES (1.5)");
        VERIFY_CONTAINS(run(copyOf({{"from_table", "t"}, {"table", "fresh"}})), "a value in day");
        m_server->sql("UPDATE t SET day = NULL");
        VERIFY_CONTAINS(run(copyOf({{"from_table", "t"}, {"table", "t"}})), "2.25");
        QCOMPARE(m_box->sql("FROM t"), "NULL,7,1.5");
        m_server->sql("UPDATE t SET amount = 2.2");
        run(copyOf({{"from_table", "t"}, {"table", "t"}}));
        QCOMPARE(m_box->sql("FROM t"), "NULL,7,2.2");
        VERIFY_CONTAINS(run(copyOf({{"from_table", "nosuch"}, {"table", "t"}})), "no table nosuch");
    }

    void aNumberOfAnyScaleGetsRoomForItsLastRow()
    {
        m_server->sql("CREATE TABLE t AS SELECT CASE n WHEN 21000 THEN 0.123456789 ELSE n END AS x FROM "
                      "generate_series(1, 21000) AS n");
        run(copyOf({{"from_table", "t"}, {"table", "t"}}));
        QCOMPARE(m_box->sql("SELECT min(x), count(*) FROM t"), "0.123456789,21000");
    }

    void rowsThatTheSourceHasDroppedStay()
    {
        m_server->sql("CREATE TABLE t AS VALUES (1, 5), (2, 5)");
        const Task copy = copyOf({{"from_table", "t"}, {"table", "t"}, {"watermark", "column2"}});
        QCOMPARE(run(copy), "2,5");
        m_server->sql("DELETE FROM t; INSERT INTO t VALUES (3, 5)");
        QCOMPARE(run(copy), "1,5");
        QCOMPARE(m_box->sql("SELECT count(*) FROM t"), "3");
    }

    void aRowWhoseWatermarkWasNullIsNeitherLostNorDoubled()
    {
        m_server->sql("CREATE TABLE t AS VALUES (1, 5), (2, NULL), (3, NULL)");
        const Task copy = copyOf({{"from_table", "t"}, {"table", "t"}, {"watermark", "column2"}});
        run(copy);
        m_server->sql("UPDATE t SET column2 = column1 * 2 WHERE column1 > 1");
        run(copy);
        QCOMPARE(m_box->sql("FROM t ORDER BY ALL"), "1,5;2,NULL;3,6");
    }

    void aQueryIsCopiedWithItsParametersAndALookBack()
    {
        m_server->sql(
            "CREATE TABLE t AS SELECT n, DATE '2027-01-01' + n AS day FROM generate_series(1, 9, 2) AS n");
        Task copy = copyOf({{"table", "t"}, {"watermark", "day"}, {"look_back", "3 days"}});
        copy.path = m_box->sqlTask("q", "-- Recent; only.\nSELECT *\nFROM t WHERE n > :low;").path;
        copy.parameters = {{"low", "1"}};
        QCOMPARE(run(copy), "4,2027-01-10");
        m_server->sql("INSERT INTO t VALUES (4, '2027-01-05'), (6, '2027-01-07')");
        QCOMPARE(run(copy), "1,2027-01-10");
        m_box->write(copy.path, "-- Wrong.\nSELECT *\nFROM nosuch");
        VERIFY_CONTAINS(run(copy), "queries/q.sql, line 3");
    }

    void aLookBackHasTheWatermarksKind()
    {
        const Value noon = parseValue("2027-01-02 12:00:00", Type(Kind::Timestamp));
        QCOMPARE(lookedBack(noon, "90 Minutes"), parseValue("2027-01-02 10:30:00", Type(Kind::Timestamp)));
        QCOMPARE(toText(lookedBack(parseValue("2027-01-02", Type(Kind::Date)), "1 hour")), "2027-01-01");
        QCOMPARE(toText(lookedBack(Value::integer(5), "100")), "-95");
        VERIFY_FAILS(lookedBack(noon, "3"), "3 days");
        VERIFY_FAILS(lookedBack(Value::integer(5), "3 days"), "is a number");
    }

    void aControlTableDrivesItAndACheckUndoesIt()
    {
        m_server->sql("CREATE TABLE a AS SELECT 1 AS id, 2 AS part, 5 AS v; CREATE TABLE b AS SELECT -1 AS "
                      "id; CREATE TABLE c AS VALUES (1), (1)");
        Job job = m_box->stepsJob("FROM VALUES ('a', 'id, part', 'v'), ('b', NULL, NULL), ('c', 'column1', "
                                  "'column1') AS t(name, key, mark)",
                                  {{"check", "FROM IDENTIFIER('raw.' || :name) WHERE id < 0"}}, 2);
        job.task("check")->type = &checkType();
        Task copy = copyOf({{"from_table", "{{input.name}}"},
                            {"table", "raw.{{input.name}}"},
                            {"key", "{{input.key}}"},
                            {"watermark", "{{input.mark}}"}});
        copy.parent = "loop";
        job.tasks.insert(2, copy);
        const RunRecord first = m_box->run(job);
        QCOMPARE(m_box->stepStates(first), "success,success undone,failed failed,skipped");
        VERIFY_CONTAINS(m_box->outputs(first), "does not tell the source's rows apart");
        m_server->sql("UPDATE a SET v = 6");
        m_box->run(job);
        QCOMPARE(m_box->sql("FROM raw.a"), "1,2,6");
        QCOMPARE(m_box->sql("SELECT table_name FROM duckdb_tables() WHERE schema_name = 'raw'"), "a");
    }

    void rowsDoNotShareATableWhoseWatermarkTheyWouldConfuse()
    {
        m_server->sql("CREATE TABLE a AS SELECT 9 AS v; CREATE TABLE b AS SELECT 1 AS v");
        Job job = m_box->stepsJob("SELECT unnest(['a', 'b']) AS name", {});
        job.tasks << copyOf({{"from_table", "{{input.name}}"}, {"table", "t"}, {"watermark", "v"}});
        job.tasks.last().parent = "loop";
        VERIFY_CONTAINS(m_box->outputs(m_box->repair(m_box->run(job).summary.id)), "Row 1 copies into");
    }

    void aColumnOfAnotherTypeTakesOnlyWhatReadsBack()
    {
        m_box->sql("CREATE TABLE t (x DOUBLE)");
        const auto copy = [this](const QString &value) {
            m_server->sql("DROP TABLE IF EXISTS t; CREATE TABLE t AS SELECT " + value + " AS x");
            return run(copyOf({{"from_table", "t"}, {"table", "t"}}));
        };
        QCOMPARE(copy("217.25::numeric(9, 3)"), "1,NULL");
        VERIFY_CONTAINS(copy("9007199254740993"), "does not fit");
        VERIFY_CONTAINS(copy("'01234'::text"), "does not fit");
    }

    void itSeesWhatEarlierStepsHaveWritten()
    {

        Job job = m_box->stepsJob("SELECT 4 AS n", {{"fill", "CREATE TEMP TABLE staged AS SELECT :n AS n"}});
        job.tasks << copyOf({{"from_warehouse_id", "local"}, {"from_table", "staged"}, {"table", "final"}});
        job.tasks.last().parent = "loop";
        m_box->run(job);
        QCOMPARE(m_box->sql("FROM final"), "4");
    }

    void itShowsProgressAndStopsWhenCanceled()
    {
        m_server->sql("CREATE VIEW endless AS SELECT generate_series(1, 2000000000) AS n");
        m_box->save({.tasks = {copyOf({{"from_table", "endless"}, {"table", "t"}})}});
        History &history = m_box->workspace().history();
        const StartedRun started = m_box->workspace().engine().start("job");
        const Subject task{history.run(started.id).tasks.first().id};
        QTRY_VERIFY_WITH_TIMEOUT(history.attempts(task).value(0).log.contains("read so far"), 30'000);
        m_box->workspace().engine().cancel(started.id);
        QCOMPARE(m_box->waitFor(started).summary.status.state, State::Canceled);
        VERIFY_FAILS(m_box->sql("FROM t"), "does not exist");
        QTRY_COMPARE(
            m_server->sql(
                "SELECT count(*) FROM pg_stat_activity WHERE state = 'active' AND query LIKE 'COPY%'"),
            "0");
    }
};

ROWCALL_SUITE(CopyTaskTest)

} // namespace rowcall::test

#include "copy_task_test.moc"
