#include "model/data/value_text.h"
#include "model/workspace/open_table.h"
#include "tests/model/warehouse/contract/contract.h"
#include "tests/support/foreign_locale.h"
#include "tests/support/loopback_proxy.h"
#include "tests/support/program.h"
#include "tests/support/sandbox.h"
#include "tests/support/servers.h"
#include "tests/support/suite.h"

namespace rowcall::test {

class SparkTest : public QObject
{
    Q_OBJECT

    static constexpr Abilities lacks = Transactions | RowChanges | TimesOfDay | Savepoints;

    std::optional<SparkServer> m_server;
    std::optional<Sandbox> m_box;

    QString sql(const QString &text, const Bindings &bindings = {})
    {
        return m_box->sql(text, "spark", bindings);
    }
    qsizetype tasksStarted() const { return m_server->log().count("Starting task"); }
    qsizetype jobsCanceled() const { return m_server->log().count("Killing all running tasks in stage"); }

    /// The tutorial's figures, with the loop's task on that warehouse.
    QString tutorialFigures(const QString &jobKey, const QString &warehouse)
    {
        Job job = m_box->workspace().loadJob(jobKey);
        job.tasks.last().warehouse = warehouse;
        const RunRecord run = m_box->run(job);
        QStringList figures;
        for (const IterationRecord &iteration : m_box->iterations(run, "process_segments")) {
            const Values row = iteration.rows.rowCount() == 1 ? iteration.rows.row(0) : Values(3);
            figures << toText(row[0]) + ' ' + toText(row[1]) + ' '
                           + QString::number(toText(row[2]).toDouble()) + iteration.attempt.error;
        }
        return figures.join(" | ");
    }

private slots:
    void initTestCase()
    {
        if (SparkServer::installation().isEmpty()) {
            QVERIFY2(qEnvironmentVariableIsEmpty("ROWCALL_TEST_NO_SKIPS"),
                     "Spark is not installed, and no test may be skipped.");
            QSKIP("Spark is not installed. ./dev test installs it if micromamba is there.");
        }
        qputenv("ROWCALL_PYTHON", SparkServer::installation().toUtf8() + "/bin/python");
        qputenv("TZ", "Europe/Berlin");
        m_server.emplace();
        m_box.emplace(WorkspaceContent::Tutorial);
        useTimeZone(m_box->folder(), "Europe/Berlin");
        m_box->add(m_server->settings());
        m_box->sql("COPY samples.wanderbricks.properties TO 'properties.parquet'");
        sql("CREATE SCHEMA wanderbricks; CREATE TABLE wanderbricks.properties USING parquet LOCATION '"
            + m_box->folder() + "/properties.parquet'");
    }

    void cleanupTestCase() { m_box.reset(); }

    void contract_data() { addContractRows(lacks); }
    void contract()
    {
        const auto prepare = [this](const QString &) {
            for (const QString &line : sql("SHOW TABLES").split(';', Qt::SkipEmptyParts))
                sql("DROP TABLE " + line.section(',', 1, 1));
            return m_server->settings();
        };
        // Opening the suite's workspace again makes its folder and zone the process's.
        const auto reopen = qScopeGuard([this] { m_box->close(); });
        runContractRow({.lacks = lacks,
                        .prepare = prepare,
                        .typeNames = {{"TEXT", "STRING"},
                                      {"BLOB", "BINARY"},
                                      {"TIMESTAMP", "TIMESTAMP_NTZ"},
                                      {"TIMESTAMPTZ", "TIMESTAMP"}},
                        .tableOptions = "USING parquet",
                        .endlessQuery = "SELECT max(hash(id)) FROM range(0, 1000000000000000 * :n, 1, 1)",
                        .temporaryTable = "CREATE TEMPORARY VIEW mine AS %1"});
    }

    void theTutorialGivesTheLocalFigures()
    {
        const QString expected = tutorialFigures("segment_analysis", localWarehouseId);
        VERIFY_CONTAINS(expected, "Ski Resort");
        // Plain Spark has one catalog.
        for (const char *path : {"queries/run_segment_analysis.sql", "notebooks/run_segment_analysis.py"})
            m_box->write(path, m_box->read(path).remove("samples."));
        QCOMPARE(tutorialFigures("segment_analysis", "spark"), expected);
        QCOMPARE(tutorialFigures("segment_analysis_notebook", "spark"), expected);
        VERIFY_CONTAINS(m_server->log(), "(executor 0)");
        VERIFY_CONTAINS(m_server->log(), "(executor 1)");
    }

    void valuesSurviveBothWays()
    {
        const QString values = "SELECT 9007199254740993 AS a, 12345678901234567.89 AS b, 'O''Hara \"B\" "
                               "C:\\new ? :x ${y} 🏔\n' AS c, NULL::INT AS d, "
                               "TIMESTAMPTZ '2027-10-31 01:30:00.123456Z' AS e, DATE '2028-02-29' AS f, "
                               "false AS g, '00420' AS h, 0.1::DOUBLE AS i, "
                               "'a\\x00'::BLOB AS j, [1, NULL] AS k, {'x''y': 1.50, 'z': 'b'} AS l, MAP "
                               "{'k': 1} AS m, TIMESTAMP '2027-03-28 02:30:00' AS n";
        const QString body = "SELECT :a, :b, :c, :d, :e, :f, :g, :h, :i, :j, :k, :l, :m, :n";
        QCOMPARE(m_box->outputs(m_box->run(on("spark", m_box->loopJob(values, body)))), m_box->sql(values));
        const Job job =
            m_box->loopJob("SELECT 'it\\'s; :no' AS s, \"a string\" AS t, 1.25 AS n, INTERVAL 1 YEAR AS i",
                           "SELECT :s, :t, :n * 2, :i");
        QCOMPARE(m_box->outputs(m_box->run(on("spark", job, "lookup"))),
                 "it's; :no,a string,2.50,INTERVAL '1' YEAR");
    }

    void textIsANumberWithoutAnsiMode()
    {
        QCOMPARE(
            sql("SET spark.sql.ansi.enabled = false; SELECT id >= :m, id BETWEEN :m AND 2000, :m + 1 FROM "
                "range(1000, 1001)",
                {{"m", Value::text("1000.4")}}),
            "false,false,1001.4");
    }

    void aBlockLeavesNoState()
    {
        const Job job =
            m_box->loopJob("FROM range(2)", "SELECT current_schema(); BEGIN USE wanderbricks; END");
        QCOMPARE(m_box->outputs(m_box->run(on("spark", job))), "default | default");
    }

    void sparksOwnSyntaxIsLeftAlone()
    {
        QCOMPARE(sql("SELECT /*+ COALESCE(1) */ parse_json('{\"a\": 1}'):a, 'x7' RLIKE :a",
                     {{"a", Value::text("7")}}),
                 "1,true");
        QCOMPARE(sql("BEGIN DECLARE x INT DEFAULT 1; SELECT x + 1; END"), "2");
    }

    void attemptsShareNoStateAndErrorsNameTheirLine()
    {
        const QString body =
            "CREATE TEMP VIEW mine AS SELECT 6 AS k;\nSELECT 1,\n  k DIV :n FROM IDENTIFIER('mi' || 'ne')";
        Job job = on("spark", m_box->loopJob("SELECT unnest([2, 0, 3]) AS n", body));
        job.task("body")->parameters = {{"n", "{{input.n}}"}};
        const QString outputs = m_box->outputs(m_box->run(job));
        VERIFY_CONTAINS(outputs, "1,3 | queries/body.sql, line 3: [DIVIDE_BY_ZERO]");
        QVERIFY2(outputs.endsWith("| 1,2") && !outputs.contains("org.apache"), qPrintable(outputs));
    }

    void notebooksGetTheRealSession()
    {
        const RunRecord run = m_box->run(on("spark", m_box->notebookLoopJob("SELECT unnest([2, 4]) AS x", R"(
from pyspark.sql import SparkSession, Window, functions as F
assert SparkSession.builder.getOrCreate() is spark and not spark.catalog.tableExists('v')
spark.range(int(x)).withColumn('total', F.sum('id').over(Window.orderBy('id'))).createOrReplaceTempView('v')
# COMMAND ----------
# MAGIC %sql CREATE TEMP VIEW w AS SELECT max(total) AS top FROM v
# COMMAND ----------
display(spark.table('w').select('top', F.lit('2027-10-31 01:30:00Z').cast('timestamp'), F.create_map(F.lit('k'), 'top'))))")));
        QCOMPARE(m_box->outputs(run), "1,2027-10-31T01:30:00Z,[{\"key\":\"k\",\"value\":1}] | "
                                      "6,2027-10-31T01:30:00Z,[{\"key\":\"k\",\"value\":6}]");
    }

    void theCatalogIsBrowsedAndItsTablesAreReadOnly()
    {
        Warehouse &spark = m_box->workspace().warehouse("spark");
        const CatalogEntry table = spark.catalog({}).find({"wanderbricks", "properties"}).value();
        QVERIFY(table.columns.contains({"property_type", "string"}));
        const auto reader = openTable(m_box->workspace(), table.name)
                                ->read({"base_price", Qt::DescendingOrder, "ski res"}, {});
        VERIFY_CONTAINS(reader->description().readOnlyReason, "read-only");
        QCOMPARE(
            QString::number(reader->description().rowCount),
            m_box->sql(
                "SELECT count(*) FROM samples.wanderbricks.properties t WHERE t::TEXT ILIKE '%ski res%'"));
        QCOMPARE(
            spark.openAnalyzer()->preview(Script("SELECT * FROM range(1000000000)"), {}, 10, {}).totalRows,
            1'000'000'000);
        QCOMPARE(sql("SELECT * FROM range(45000)").count(';'), 44'999);
    }

    void cancelInterruptsTheSparkJob()
    {
        const QString endless = "SELECT max(hash(id)) FROM range(1000000000000000)";
        for (const bool isNotebook : {false, true}) {
            m_box->save(on("spark", isNotebook
                                        ? m_box->notebookLoopJob("SELECT 1 AS x",
                                                                 "spark.sql('" + endless + "').collect()")
                                        : m_box->loopJob("SELECT 1 AS x", endless)));
            const qsizetype started = tasksStarted();
            const qsizetype canceled = jobsCanceled();
            const StartedRun run = m_box->workspace().engine().start("job", {});
            QTRY_VERIFY_WITH_TIMEOUT(tasksStarted() > started, 60'000);
            m_box->workspace().engine().cancel(run.id);
            QCOMPARE(m_box->states(m_box->waitFor(run)), "canceled");
            QTRY_VERIFY_WITH_TIMEOUT(jobsCanceled() > canceled, 20'000);
        }
        // So does the death of Rowcall.
        m_box->close();
        const qsizetype started = tasksStarted();
        const qsizetype canceled = jobsCanceled();
        QProcess command;
        launchIn(m_box->folder(), command, {"sql", "--warehouse", "spark", endless});
        QTRY_VERIFY_WITH_TIMEOUT(tasksStarted() > started, 60'000);
        command.kill();
        finish(command);
        QTRY_VERIFY_WITH_TIMEOUT(jobsCanceled() > canceled, 20'000);
    }

    void aStreamThatBreaksIsTakenUpAgain()
    {
        const LoopbackProxy proxy(m_server->port(), 200'000);
        ServerSettings settings = m_server->settings();
        settings.id = "far";
        settings.json.setText("url", "sc://127.0.0.1:" + QString::number(proxy.port()));
        m_box->add(settings);
        QStringList expected;
        for (int id = 0; id < 50'000; ++id)
            expected << QString::number(id);
        QVERIFY(m_box->sql("SELECT id FROM range(0, 50000, 1, 8)", "far") == expected.join(';'));
        QVERIFY(proxy.hasBroken());
    }

    void aServerThatGoesFailsTheIterations()
    {
        m_box->save(on("spark", m_box->loopJob("SELECT unnest([1, 2]) AS n",
                                               "SELECT max(hash(id)), :n FROM range(1000000000000000)")));
        const qsizetype started = tasksStarted();
        const StartedRun run = m_box->workspace().engine().start("job", {});
        QTRY_VERIFY_WITH_TIMEOUT(tasksStarted() > started, 60'000);
        m_server->stop();
        const QString outputs = m_box->outputs(m_box->waitFor(run));
        VERIFY_CONTAINS(outputs, "The connection to the server was lost");
        VERIFY_CONTAINS(outputs, "Cannot connect to the warehouse spark");
        // While the server was dying, its socket could give other causes.
        VERIFY_FAILS(sql("SELECT 1"), "Connection refused");
    }
};

ROWCALL_SUITE(SparkTest)

} // namespace rowcall::test

#include "spark_test.moc"
