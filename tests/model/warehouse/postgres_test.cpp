#include "model/run/job_check.h"
#include "model/workspace/open_table.h"
#include "tests/support/sandbox.h"
#include "tests/support/servers.h"
#include "tests/support/suite.h"

#include <csignal>

namespace rowcall::test {

class PostgresTest : public QObject
{
    Q_OBJECT

    std::optional<PostgresServer> m_server;
    std::optional<Sandbox> m_box;
    QString m_id;

    Warehouse &warehouse() { return m_box->workspace().warehouse(m_id); }
    QString sql(const QString &text, const Bindings &bindings = {})
    {
        return m_box->sql(text, m_id, bindings);
    }
    QString withText(const QString &text, const QString &value)
    {
        return sql(text, {{"m", Value::text(value)}});
    }
    RunRecord runLoop(const QString &lookup, const QString &body, int concurrency = 1)
    {
        return m_box->run(on(m_id, m_box->loopJob(lookup, body, concurrency)));
    }
    QString sleepers()
    {
        return m_server->sql("SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'PgSleep'");
    }
    TableName table() const { return {"postgres", "public", "t", m_id}; }
    std::unique_ptr<Table> opened() { return openTable(m_box->workspace(), table()); }
    void save(const TableEdits &edits) { opened()->save(edits, {}); }

    /// The edits that `change` makes, given the ids and texts of the rows of t as a grid shows them.
    TableEdits
    edited(const std::function<void(TableEdits &, const QList<qint64> &, const QList<TextRow> &)> &change,
           const TableQuery &query = {})
    {
        const auto reader = opened()->read(query, {});
        const TablePage page = reader->page(0, 100, {});
        QList<TextRow> rows;
        for (qsizetype row = 0; row < page.rows.rowCount(); ++row)
            rows << toTextRow(page.rows.row(row));
        TableEdits edits = TableEdits::none(reader->description().columns);
        change(edits, page.rowIds, rows);
        return edits;
    }

private slots:
    void initTestCase_data()
    {
        QTest::addColumn<QString>("id");
        QTest::newRow("pg") << "pg";
        QTest::newRow("odbc") << "odbc";
    }

    void initTestCase() { m_server.emplace(); }

    void init()
    {
        QFETCH_GLOBAL(QString, id);
        m_id = id;
        m_box.emplace();
        m_box->add(m_server->settings(id));
        m_server->sql("DROP SCHEMA public CASCADE; CREATE SCHEMA public");
    }

    void cleanup() { m_box.reset(); }

    void valuesComeExactly()
    {
        QCOMPARE(sql("SELECT 9007199254740993::bigint, 12345678901234567.89::numeric(19,2), 1.50::numeric, "
                     "NULL::int, '', 'null', "
                     "'00420', true, DATE '2028-02-29', TIMESTAMPTZ '2027-03-28 00:30:00.123456+05:45', "
                     "TIMESTAMP '2027-03-28 02:30:00.000001', 0.1::float8 + 0.2, '\\x00ff'::bytea, 'Zürich "
                     "東京/🏔', repeat('é', 9000) LIKE '%é'"),
                 "9007199254740993,12345678901234567.89,1.50,NULL,,null,00420,true,2028-02-29,2027-03-27T18:"
                 "45:00.123456Z,"
                 "2027-03-28T02:30:00.000001,0.30000000000000004,\\x00\\xFF,Zürich 東京/🏔,true");
        QCOMPARE(sql("SELECT repeat('é🏔', 9000)"), QString("é🏔").repeated(9000));
        QCOMPARE(sql("VALUES (1.5), (22.25), (NULL)"), "1.50;22.25;NULL");
        QCOMPARE(sql("VALUES (1.5), (1e40)"), "1.5;1" + QString(40, '0'));
        QCOMPARE(sql("SELECT 'infinity'::timestamptz, '-infinity'::date, DATE '0044-03-15 BC', DATE "
                     "'12345-01-01'"),
                 "infinity,-infinity,-0043-03-15,12345-01-01");
        QCOMPARE(sql("SET TimeZone = 'Asia/Tokyo'; SELECT TIMESTAMPTZ '1800-01-01 00:00Z'"),
                 "1800-01-01T00:00:00Z");
        VERIFY_CONTAINS(sql("SELECT 12345678901234567.89::money").remove(','), "12345678901234567.89");
        if (m_id == "pg") {
            QCOMPARE(sql("SELECT ARRAY['a,\"b', NULL, 'NULL', "
                         "''], ARRAY[1.5, 2], ARRAY[[1], [2]]"),
                     "[\"a,\\\"b\",null,\"NULL\",\"\"],[1.5,2],{{1},{2}}");
            QCOMPARE(sql("SELECT x::numeric(4,1) FROM (VALUES ('1.5'), ('NaN')) v(x)"), "1.5;NaN");
        }
    }

    void textIsANumberWhereOneIsWanted()
    {
        sql("CREATE TABLE t (n int, price numeric(10,2), zip text, day date); INSERT INTO t VALUES (1000, "
            "250.5, '00420', '2027-01-31')");
        QCOMPARE(withText("SELECT 1000 >= :m", "1000.4"), "false");
        QCOMPARE(withText("SELECT n >= :m, :m <= n, n BETWEEN :m AND 2000, n IN (:m, 5), price >= :m FROM t",
                          "1000.4"),
                 "false,false,false,false,false");
        QCOMPARE(withText("SELECT :m + 1, :m * n, coalesce(:m, n) FROM t", "0.5"), "1.5,500.0,0.5");
        QCOMPARE(withText("SELECT count(*) FROM (SELECT * FROM generate_series(1, 9) LIMIT :m) few", "3"),
                 "3");
        QCOMPARE(withText("SELECT zip = :m, :m || '!', n = :m FROM t", "00420"), "true,00420!,false");
        QCOMPARE(withText("SELECT day = :m FROM t", "2027-01-31"), "true");
        QCOMPARE(withText("SELECT n < :m FROM t", "99999999999"), "true");
        QCOMPARE(sql("SELECT :a > :b, (:a) >= ((:b)), :a BETWEEN :c AND :b, greatest(:a, :b, :c), :a = :c, "
                     ":a <> :b",
                     {{"a", Value::text("250")}, {"b", Value::text("1000.4")}, {"c", Value::text("3")}}),
                 "false,false,true,1000.4,false,true");
        QCOMPARE(withText("SELECT 0.1::real = :m, zip ~* :m FROM t", "0.1"), "true,false");
        QCOMPARE(sql("SELECT left(zip, :n) FROM t", {{"n", Value::fromCount(Type(Kind::Integer, 64), 2)}}),
                 "00");
        QCOMPARE(withText("SELECT :m IS NULL, concat(:m, 1)", "a"), "false,a1");

        for (const char *lossy :
             {"INSERT INTO t (n) VALUES (:m)", "UPDATE t SET zip = 'x', n = :m", "SELECT 1 LIMIT :m",
              "INSERT INTO t (n) VALUES (1), (:m)", "INSERT INTO t (n) VALUES ((:m))",
              "UPDATE t SET (n, zip) = (:m, 'x')", "INSERT INTO t (n) SELECT :m"}) {
            VERIFY_FAILS(withText(lossy, "1.5"), "a whole number is needed");
            VERIFY_FAILS(sql(lossy, {{"m", Value::real(1.5)}}), "a whole number is needed");
        }
        QCOMPARE(withText("UPDATE t SET price = :m WHERE n >= :m; SELECT price FROM t", "1.5"), "1.50");
    }

    void textDatesAreNeitherGuessedNorCutShort()
    {
        sql("CREATE TABLE t (day date, at timestamp, note text); INSERT INTO t VALUES ('2027-03-04', "
            "'2027-03-04', '04/03/27')");
        QCOMPARE(withText("SELECT day >= :m, day = :m, day BETWEEN :m AND '2030-01-01', at < :m, :m::date = "
                          "day, note = :m FROM t",
                          "2027-03-04 12:00"),
                 "false,false,false,true,true,false");
        VERIFY_FAILS(withText("INSERT INTO t (day) VALUES (:m)", "2027-03-04 12:00"),
                     "a date without a time");
        QCOMPARE(withText("SELECT :m AT TIME ZONE 'Europe/Berlin'", "2027-03-04 10:00"),
                 "2027-03-03T21:15:00");
        for (const char *use : {"day = :m", "at > :m", "CAST(:m AS date)"})
            VERIFY_FAILS(withText("SELECT " + QString(use) + " FROM t", "04/03/27"), "unclear as a date");
        QCOMPARE(withText("SELECT note = :m, to_date(:m, 'DD/MM/YY') = day FROM t", "04/03/27"), "true,true");
        QCOMPARE(withText("UPDATE t SET day = :m, at = :m, note = :m; TABLE t", "2027-05-06"),
                 "2027-05-06,2027-05-06T00:00:00,2027-05-06");
    }

    void errorsAreInTheUsersWords()
    {
        const QString error = errorOf([this] { sql("SELECT nothing"); });
        QVERIFY2(error.endsWith("column \"nothing\" does not exist") && !error.contains("ERROR"),
                 qPrintable(error));
        if (m_id == "pg")
            VERIFY_FAILS(withText("SELECT now() - interval :m", "1 day"), "near \":m\"");
    }

    void savepointsStayInsideTheAttemptsTransaction()
    {
        sql("CREATE TABLE t (n int)");
        const QString script =
            "INSERT INTO t VALUES (:n); SAVEPOINT a; INSERT INTO t VALUES (9); ROLLBACK TO a; SELECT 1 / :n";
        QCOMPARE(m_box->states(runLoop("SELECT unnest([1, 0]) AS n", script)), "success failed");
        VERIFY_CONTAINS(m_box->outputs(runLoop("SELECT 2 AS n", "INSERT INTO t VALUES (:n);\nROLLBACK")),
                        "line 2: This ROLLBACK has no BEGIN");
        QCOMPARE(m_server->sql("TABLE t"), "1");

        const std::unique_ptr<Session> editor = warehouse().openSession();
        editor->query("BEGIN; SAVEPOINT a");
        VERIFY_FAILS(editor->query("SELECT 1 / 0"), "division by zero");
        editor->query("ROLLBACK TO a");
        QVERIFY(editor->isInTransaction());
    }

    void triggersAndViewsLeaveNoState()
    {
        sql("CREATE TABLE t (n int) PARTITION BY LIST (n); CREATE TABLE part PARTITION OF t DEFAULT;"
            "CREATE FUNCTION tally() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN CREATE TEMP TABLE IF NOT "
            "EXISTS seen (); "
            "INSERT INTO seen DEFAULT VALUES; NEW.n = (SELECT count(*) FROM seen); RETURN NEW; END $$;"
            "CREATE TRIGGER tally BEFORE INSERT ON part FOR EACH ROW EXECUTE FUNCTION tally();"
            "CREATE VIEW marks AS SELECT coalesce(current_setting('app.mark', true), '') AS before, "
            "set_config('app.mark', 'set', false);"
            "CREATE VIEW v AS TABLE marks");
        const QString twice = "SELECT 't' AS name FROM range(2)";
        QCOMPARE(m_box->outputs(runLoop(twice, "INSERT INTO t VALUES (0) RETURNING n")), "1 | 1");
        QCOMPARE(m_box->outputs(runLoop(twice, "INSERT INTO IDENTIFIER(:name) VALUES (0) RETURNING n")),
                 "1 | 1");
        QCOMPARE(m_box->outputs(runLoop(twice, "TABLE v")), ",set | ,set");

        sql("CREATE TABLE parent (id int PRIMARY KEY); INSERT INTO parent VALUES (0), (1);"
            "CREATE TABLE child (id int REFERENCES parent ON DELETE SET NULL, n int); INSERT INTO child "
            "VALUES (0), (1);"
            "CREATE TRIGGER tally BEFORE UPDATE ON child FOR EACH ROW EXECUTE FUNCTION tally()");
        runLoop("SELECT range AS n FROM range(2)", "DELETE FROM parent WHERE id = :n");
        QCOMPARE(m_server->sql("SELECT n FROM child"), "1;1");
    }

    void stableFunctionsDefaultsAndPoliciesLeaveNoState()
    {
        sql("CREATE FUNCTION mark() RETURNS text STABLE LANGUAGE sql AS $$ SELECT set_config('app.mark', "
            "coalesce(current_setting('app.mark', true), '') || 'x', false) $$;"
            "CREATE FUNCTION outer_mark() RETURNS text STABLE LANGUAGE plpgsql AS 'BEGIN RETURN Mark (); "
            "END';"
            "CREATE TABLE t (n int, marked text DEFAULT mark()); CREATE TABLE guarded AS SELECT 1 AS n;"
            "ALTER TABLE guarded ENABLE ROW LEVEL SECURITY; CREATE POLICY p ON guarded USING (mark() <> '')");
        const QString twice = "SELECT range AS n FROM range(2)";
        QCOMPARE(m_box->outputs(runLoop(twice, "SELECT outer_mark()")), "x | x");
        QCOMPARE(m_box->outputs(runLoop(twice, "INSERT INTO t (n) VALUES (:n) RETURNING marked")), "x | x");
        QVERIFY(warehouse().openTaskSession()->hasHiddenEffects(Script("TABLE guarded").statements().first(),
                                                                {}));
        QVERIFY(!warehouse().openTaskSession()->hasHiddenEffects(Script("TABLE t").statements().first(), {}));
    }

    void onlyMarkersAreTouched()
    {
        QCOMPARE(
            withText("SELECT $$ ? :m $$, ':m', 1::int, (ARRAY[1,2,3])[2:2] = ARRAY[2], :m /* :x */ -- :y",
                     "v"),
            " ? :m ,:m,1,true,v");
        sql("CREATE TABLE orders (n int); CREATE TABLE \"Orders\" (n int); INSERT INTO \"Orders\" VALUES "
            "(1)");
        QCOMPARE(withText("SELECT count(*) FROM IDENTIFIER('Public.' || :m)", "Orders"), "0");
        QCOMPARE(withText("SELECT count(*) FROM IDENTIFIER(:m)", "`Orders`"), "1");
        QCOMPARE(withText("SELECT count(*) FROM IDENTIFIER(lower(:m))", "ORDERS"), "0");
        VERIFY_FAILS(withText("SELECT * FROM IDENTIFIER(:m)", "orders; DROP TABLE orders"), "is not a name");
        QCOMPARE(sql("CREATE FUNCTION one() RETURNS int BEGIN ATOMIC SELECT 0; SELECT CASE WHEN true THEN 1 "
                     "END; END; SELECT one()"),
                 "1");
        VERIFY_FAILS(sql("COPY orders TO STDOUT"), "nothing to read from or write to");
    }

    void anAttemptIsOneTransactionAndLeavesNoState()
    {
        sql("CREATE TABLE t (n int); CREATE FUNCTION mark() RETURNS text LANGUAGE sql AS $$ SELECT "
            "set_config('app.mark', 'set', false) $$");
        RunRecord run =
            runLoop("SELECT unnest([1, 0, 2]) AS n", "INSERT INTO t VALUES (:n);\nSELECT 1,\n 2 / :n");
        QCOMPARE(m_box->states(run), "success failed success");
        VERIFY_CONTAINS(m_box->outputs(run), "queries/body.sql, line 2");
        QCOMPARE(m_server->sql("TABLE t"), "1;2");

        run = runLoop(
            "SELECT range AS n FROM range(2)",
            "CREATE TEMP TABLE mine AS SELECT :n AS n; SET search_path = nowhere; SELECT n FROM mine");
        QCOMPARE(m_box->outputs(run), "0 | 1");
        QCOMPARE(sql("SELECT count(*) FROM t"), "2");
        run = runLoop("SELECT range AS n FROM range(2)",
                      "SELECT coalesce(current_setting('app.mark', true), ''), :n, mark()");
        QCOMPARE(m_box->outputs(run), ",0,set | ,1,set");

        QCOMPARE(m_box->outputs(runLoop("SELECT range AS n FROM range(2)",
                                        "CREATE TABLE pg_temp.mine AS SELECT :n AS n; TABLE mine")),
                 "0 | 1");
        VERIFY_CONTAINS(m_box->outputs(runLoop("SELECT 9 AS n", "BEGIN; INSERT INTO t VALUES (:n)")),
                        "never commits");
        QCOMPARE(m_box->states(runLoop("SELECT 3 AS n", "BEGIN; INSERT INTO t VALUES (:n); COMMIT")),
                 "success");
        QCOMPARE(m_box->states(runLoop("SELECT 't' AS n", "VACUUM IDENTIFIER(:n)")), "success");
        QCOMPARE(m_server->sql("TABLE t"), "1;2;3");
    }

    void workersHaveTheirOwnConnectionsAndOutliveCollisions()
    {
        const RunRecord run = runLoop("SELECT range AS n FROM range(24)",
                                      "CREATE TABLE IF NOT EXISTS t (n bigint, pid int); SELECT "
                                      "pg_sleep(0.02); INSERT INTO t VALUES (:n, pg_backend_pid())",
                                      4);
        QCOMPARE(m_box->attempts(run), QString("1 ").repeated(24).trimmed());
        QCOMPARE(m_server->sql("SELECT count(DISTINCT n), count(*), count(DISTINCT pid) FROM t"), "24,24,4");
    }

    void shortQueriesShareRoundTripsWithTheSameOutcome()
    {
        const QString inputs = "SELECT range AS n, (range / 2)::TEXT AS half FROM range(900)";
        Job job = on(
            m_id, m_box->loopJob(
                      inputs,
                      "SELECT g, 100.0 / (:n % 400 - 399), g >= :half FROM generate_series(1, :n % 3) g", 2));
        const RunRecord together = m_box->run(job);
        job.task("loop")->loop.oneByOne = true;
        QCOMPARE(m_box->outputs(together), m_box->outputs(m_box->run(job)));
        QCOMPARE(m_box->states(together).count("failed"), 2);
        const QStringList times =
            m_box->outputs(runLoop("SELECT range AS n FROM range(300)", "SELECT now() WHERE :n >= 0"))
                .split(" | ");
        QCOMPARE(QSet(times.begin(), times.end()).size(), 300);
    }

    void aFrozenServerDoesNotHoldUpACancel()
    {
        m_box->save(on(m_id, m_box->loopJob("SELECT 600 AS n", "SELECT pg_sleep(:n)")));
        const StartedRun started = m_box->workspace().engine().start("job", {});
        QTRY_COMPARE(sleepers(), "1");
        const int backend =
            m_server->sql("SELECT pid FROM pg_stat_activity WHERE wait_event = 'PgSleep'").toInt();
        QVERIFY(backend > 0 && kill(backend, SIGSTOP) == 0);
        m_box->workspace().engine().cancel(started.id);
        const RunRecord run = m_box->waitFor(started);
        kill(backend, SIGCONT);
        QCOMPARE(m_box->states(run), "canceled");
        QTRY_COMPARE(sleepers(), "0");
    }

    void aLostConnectionFailsIterationsAndRepairReconnects()
    {
        sql("CREATE TABLE t (n int); CREATE TABLE nap AS SELECT 600 AS seconds");
        m_box->save(
            on(m_id, m_box->loopJob("SELECT range AS n FROM range(3)",
                                    "INSERT INTO t VALUES (:n); SELECT pg_sleep(seconds * :n) FROM nap")));
        const StartedRun started = m_box->workspace().engine().start("job", {});
        QTRY_COMPARE(sleepers(), "1");
        m_server->stop();
        RunRecord run = m_box->waitFor(started);
        const QString outputs = m_box->outputs(run);
        m_server->start();
        QCOMPARE(m_box->states(run), "success failed failed");
        VERIFY_CONTAINS(outputs, "The connection to the server was lost");
        VERIFY_CONTAINS(outputs, "Cannot connect to the warehouse " + m_id);

        m_server->sql("UPDATE nap SET seconds = 0");
        run = m_box->repair(run.summary.id);
        QCOMPARE(m_box->attempts(run), "1 2 2");
        QCOMPARE(m_server->sql("TABLE t"), "0;1;2");
    }

    void notebooksRunTheirSqlThere()
    {
        const RunRecord run = m_box->run(on(m_id, m_box->notebookLoopJob("SELECT 7 AS x", R"(
frame = spark.createDataFrame([(1, 'a'), (2, None)], ['n', 's'])
frame.write.saveAsTable('t')
frame.filter('n = 2').write.mode('append').saveAsTable('t')
spark.table('t').filter('n = 2').write.mode('overwrite').saveAsTable('t')
spark.sql('SELECT 1 AS k').createOrReplaceTempView('v')
spark.sql('SELECT :x + n AS k FROM t', args={'x': x}).createOrReplaceTempView('v')
assert spark.sql('SELECT $$infinity$$::date').first()[0] == 'infinity'
assert not spark.catalog.tableExists('nope') and 's3cr' not in str(__import__('os').environ)
display(spark.sql('SELECT sum(k), current_database() FROM v')))")));
        QCOMPARE(m_box->outputs(run), "18,postgres");
    }

    void aNotebooksCallsRunOnceAndItsTablesKeepTheirKeys()
    {
        sql("CREATE TABLE log (n int); CREATE FUNCTION note() RETURNS void LANGUAGE sql AS 'INSERT INTO log "
            "VALUES (1)';"
            "CREATE FUNCTION pair() RETURNS int[] LANGUAGE sql AS 'SELECT ARRAY[1, 2]'; CREATE VIEW name AS "
            "SELECT pair();"
            "CREATE TABLE t (id bigint PRIMARY KEY, name text); INSERT INTO t VALUES (0, 'old')");
        const RunRecord run = m_box->run(on(m_id, m_box->notebookLoopJob("SELECT 7 AS x", R"(
spark.sql('SELECT note()')
frame = spark.sql('SELECT note()'); frame.collect(); frame.first()
assert spark.sql('SELECT pair()').first()[0]
spark.sql('SELECT gen_random_uuid() AS id, pair() FROM t').write.saveAsTable('typed')
frame = spark.createDataFrame([(1, 'a'), (3000000000, 'b')], 'id long, name string')
frame.write.mode('append').saveAsTable('t')
frame.write.mode('overwrite').saveAsTable('t')
frame.write.mode('append').saveAsTable('t'))")));
        VERIFY_CONTAINS(m_box->outputs(run), "duplicate key");
        QCOMPARE(m_server->sql("TABLE t"), "1,a;3000000000,b");
        QCOMPARE(m_server->sql("TABLE log"), "1;1");
        QCOMPARE(m_server->sql("SELECT pg_typeof(id), pg_typeof(pair) FROM typed"), "uuid,integer[]");
    }

    void anEditorPagesThroughAResult()
    {
        const std::unique_ptr<Session> session = warehouse().openSession();
        SqlResult page = session->execute(Script("SELECT generate_series(1, 2500) / 4.0"), {}, 1000, {});
        qsizetype rows = page.rows.rowCount();
        for (; page.hasMore; rows += page.rows.rowCount())
            page = session->fetchMore(1000, {});
        QCOMPARE(rows, 2500);
        if (m_id == "pg")
            QVERIFY(session->execute(Script("SELECT generate_series(1, 1e15)"), {}, 1000, {}).hasMore);
        session->query("CREATE TABLE t (n int)");
        QCOMPARE(
            session->execute(Script("INSERT INTO t SELECT generate_series(1, 2500) RETURNING n"), {}, 10, {})
                .changedRows,
            2500);
        session->query("BEGIN; DELETE FROM t");
        QVERIFY(session->isInTransaction());
        session->query("ROLLBACK");
        QCOMPARE(m_server->sql("SELECT count(*) FROM t"), "2500");
    }

    void previewsAndTrialsChangeNothing()
    {
        sql("CREATE TABLE t AS SELECT generate_series(1, 50) AS n; CREATE FUNCTION wipe() RETURNS int "
            "LANGUAGE sql AS 'DELETE FROM t RETURNING n'");
        const auto preview = [this](const QString &text) {
            return warehouse().openAnalyzer()->preview(Script(text), {}, 10, {});
        };
        QCOMPARE(preview("SELECT * FROM t ORDER BY n -- all").totalRows, 50);
        VERIFY_FAILS(preview("WITH gone AS (DELETE FROM t RETURNING n) SELECT * FROM gone"), "one SELECT");
        VERIFY_FAILS(preview("SELECT wipe()"), "read-only");

        Workspace &workspace = m_box->workspace();
        const Job job =
            on(m_id, on(m_id, m_box->loopJob("SELECT n FROM Public.T x WHERE n < 3", "SELECT wipe(), :n")),
               "lookup");
        JobPreview jobPreview(workspace, workspace.snapshot("job", job));
        QCOMPARE(jobPreview.tableOf("lookup")->name, table());
        QVERIFY(!jobPreview.tryRow("body", 2).first().error);
        QCOMPARE(m_server->sql("SELECT count(*) FROM t"), "50");

        m_box->write("queries/body.sql", "SELECT :n\nFROM WHERE");
        QStringList unchecked;
        if (m_id == "pg")
            VERIFY_CONTAINS(
                JobCheck(workspace, workspace.snapshot("job", job)).checkAll(unchecked).value(0).message,
                "line 2: syntax error");
    }

    void theCatalogListsTablesViewsAndColumns()
    {
        sql("CREATE TABLE t (id int PRIMARY KEY, \"Price\" numeric(10,2)); CREATE VIEW v AS TABLE t");
        const Catalog catalog = warehouse().catalog({});
        QCOMPARE(catalog.find({"t"}).value().name, table());
        QCOMPARE(catalog.find({"t"})->columns.last(), (CatalogColumn{"Price", "numeric(10,2)"}));
        QVERIFY(catalog.find({"public", "v"}).value().isView);
        QCOMPARE(warehouse().findTable({"t"}, {}).value().key, QStringList{"id"});
    }

    void theServerFillsInItsOwnColumnsOfANewRow()
    {
        sql("CREATE TABLE t (id int GENERATED ALWAYS AS IDENTITY PRIMARY KEY, n int, twice int GENERATED "
            "ALWAYS AS (2 * n) STORED)");
        save(edited([this](TableEdits &edits, const auto &, const auto &) {
            edits.added.append({{0, std::nullopt}, {1, "5"}});
            if (m_id == "pg")
                edits.added.append({{0, "1"}, {1, "6"}, {2, "10"}});
        }));
        QCOMPARE(m_server->sql("TABLE t"), m_id == "pg" ? "1,5,10;2,6,12" : "1,5,10");
    }

    void withoutAKeyOneRowChangesOrNone()
    {
        sql("CREATE TABLE t (kind text, price int); INSERT INTO t VALUES ('gone', 0), ('Ski', 250), ('Ski', "
            "250); DELETE FROM t WHERE price = 0");
        const TableEdits edits =
            edited([](TableEdits &changes, const QList<qint64> &ids, const QList<TextRow> &rows) {
                changes.setCell(ids[1], rows[1], 1, "300");
            });
        if (m_id == "odbc") {
            VERIFY_FAILS(save(edits), "no primary key");
            return;
        }
        m_server->sql("VACUUM FULL t");
        save(edits);
        QCOMPARE(m_server->sql("TABLE t ORDER BY price"), "Ski,250;Ski,300");
    }

    void aLongTableIsCutInTheGridButNotInAnExport()
    {
        sql("CREATE TABLE t AS SELECT generate_series(1, 60000) AS n");
        const auto reader = opened()->read({"n", Qt::DescendingOrder}, {});
        QVERIFY(reader->description().hasMoreRows);
        QCOMPARE(rowsText(reader->page(49'999, 5, {}).rows), "10001");
        qsizetype rows = 0;
        reader->readAll([&rows](const RowSet &page) { rows += page.rowCount(); }, {});
        QCOMPARE(rows, 60'000);
    }
};

ROWCALL_SUITE(PostgresTest)

} // namespace rowcall::test

#include "postgres_test.moc"
