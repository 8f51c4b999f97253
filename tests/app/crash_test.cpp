
#include "tests/support/program.h"
#include "tests/support/sandbox.h"
#include "tests/support/servers.h"
#include "tests/support/suite.h"

#include <QElapsedTimer>
#include <QRandomGenerator>

namespace rowcall::test {

class CrashTest : public QObject
{
    Q_OBJECT

    /// A task that needs the outputs of "loop" and "last".
    static void addSummary(const Sandbox &box, Job &job)
    {
        job.tasks << box.sqlTask("summary", "SELECT count(*), sum(twice), :one FROM IDENTIFIER(:results)",
                                 {"last"});
        job.tasks.last().parameters = {{"results", "{{tasks.loop.output.table}}"},
                                       {"one", "{{tasks.last.output.first_row.one}}"}};
    }

    /// Starts runs, kills each at a random time, and repairs it. Gives the number of attempts that were
    /// recovered.
    static int killAndRepair(Sandbox &box, int rounds)
    {
        box.close();
        QElapsedTimer wholeRun;
        wholeRun.start();
        const Answer first = callIn(box.folder(), {"run", "job"});
        if (first.status != 0)
            throw Error(first.err + first.out.left(2000));
        const int duration = int(wholeRun.elapsed());
        QRandomGenerator random(6);
        const auto killSoon = [&](const QStringList &arguments) {
            QProcess process;
            launchIn(box.folder(), process, arguments);
            process.waitForFinished(random.bounded(duration));
            process.kill();
            finish(process);
        };
        int recovered = 0;
        for (int round = 0; round < rounds; ++round) {
            killSoon({"run", "job"});
            const QJsonValue latest = callIn(box.folder(), {"runs", "--json"}).json()[0];
            const QString id = QString::number(latest["run_id"].toInt());
            if (latest["state"] != "interrupted" && latest["state"] != "success")
                throw Error("A killed run reads " + latest["state"].toString());
            if (round % 3 == 0)
                killSoon({"repair", id});
            const Answer repaired = callIn(box.folder(), {"repair", id, "--json"});
            if (repaired.status != 0)
                throw Error(repaired.err + repaired.out.left(2000));
            recovered += int(repaired.out.count("Its writes were committed"));
        }
        return recovered;
    }

private slots:
    void everyRowIsWrittenOnceWheneverTheProgramIsKilled()
    {
        Sandbox box;
        box.sql("CREATE CATALOG other; CREATE TABLE done (run INT, n INT); CREATE TABLE other.done (run INT, "
                "n INT)");
        // The loop writes to two catalogs by turns, and a plain task writes after it.
        Job job = box.loopJob(
            "SELECT range AS n, if(range % 20 < 10, 'workspace', 'other') AS place FROM range(120)",
            "INSERT INTO IDENTIFIER(:place || '.main.done') VALUES (:run, :n); SELECT :n * 2 AS twice", 2);

        job.tasks << box.sqlTask("last", "INSERT INTO done VALUES (:run, -1); SELECT 1 AS one", {"loop"});
        job.task("body")->parameters.removeIf(
            [](const Parameter &parameter) { return parameter.key == "run"; });
        // Beside it runs one whose iterations share their commits.
        Task shared = *job.task("loop");
        shared.key = "shared";
        shared.dependsOn = {"many"};
        shared.loop.inputs = "{{tasks.many.output.rows}}";
        Task insert = box.sqlTask("insert", "INSERT INTO done VALUES (:run, :n)");
        insert.parent = shared.key;
        insert.parameters = {{"n", "{{input.n}}"}};
        job.tasks << box.sqlTask("many", "SELECT 1000 + range AS n FROM range(1000)") << shared << insert;
        job.parameters = {{"run", "{{job.run_id}}"}};
        addSummary(box, job);
        box.save(job);
        QVERIFY(killAndRepair(box, 30) > 0);

        const QList<RunSummary> runs = box.workspace().history().runs();
        QCOMPARE(box.sql("SELECT run, n FROM (FROM done UNION ALL FROM other.main.done) GROUP BY ALL HAVING "
                         "count(*) > 1 ORDER BY ALL"),
                 "");
        QCOMPARE(box.sql("SELECT count(*) FROM (FROM done UNION ALL FROM other.main.done)"),
                 QString::number(runs.size() * 1121));
        for (const RunSummary &run : runs)
            QCOMPARE(box.output(box.workspace().history().run(run.id), "summary"), "120,14280,1");
    }

    void stepsAndUnchangedRowsAreWrittenOnce_data()
    {
        QTest::addColumn<QString>("warehouse");
        QTest::newRow("local") << localWarehouseId;
        QTest::newRow("PostgreSQL") << "pg";
    }

    /// Each round has new rows. Its killed run is followed by a new run, with or without a repair first.
    void stepsAndUnchangedRowsAreWrittenOnce()
    {
        QFETCH(const QString, warehouse);
        const PostgresServer server;
        Sandbox box;
        box.add(server.settings("pg"));
        box.sql("CREATE TABLE done (step INT, n INT)", warehouse);
        Job job = box.stepsJob("SELECT range::INT AS n FROM range(:count)",
                               {{"one", "INSERT INTO done VALUES (1, :n); SELECT :n + 0 AS same"},
                                {"two", "INSERT INTO done VALUES (2, :n)"},
                                {"three", "INSERT INTO done VALUES (3, :n)"}},
                               2);
        job = on(warehouse, on(warehouse, on(warehouse, job, "one"), "two"), "three");
        job.task("three")->commitsAlone = true;
        job.task("three")->parameters = {{"n", "{{tasks.one.output.first_row.same}}"}};
        job.task("loop")->loop.onlyChanged = true;
        box.close();
        constexpr int rowsPerRound = 100;
        constexpr int rounds = 16;
        QRandomGenerator random(7);
        int duration = 0;
        int killed = 0;
        for (int round = 1; round <= rounds; ++round) {
            job.task("lookup")->parameters = {{"count", QString::number(round * rowsPerRound)}};
            box.save(job);
            QElapsedTimer clock;
            clock.start();
            QProcess process;
            launchIn(box.folder(), process, {"run", "job"});
            if (round > 1 && !process.waitForFinished(duration / 3 + random.bounded(duration * 2 / 3)))
                process.kill();
            finish(process);
            duration = round == 1 ? int(clock.elapsed()) : duration;
            const QJsonValue latest = callIn(box.folder(), {"runs", "--json"}).json()[0];
            const QString id = QString::number(latest["run_id"].toInt());
            killed += latest["state"] == "interrupted" ? 1 : 0;
            if (round % 2 == 0)
                QCOMPARE(callIn(box.folder(), {"repair", id}).status, 0);
            const Answer next = callIn(box.folder(), {"run", "job"});
            QVERIFY2(next.status == 0, qPrintable(next.err + next.out));
            if (round % 4 == 1)
                QCOMPARE(callIn(box.folder(), {"delete-runs", id}).status, 0);
        }
        QVERIFY(killed > 0);
        QCOMPARE(box.sql("SELECT count(*), count(DISTINCT step * 100000 + n) FROM done", warehouse),
                 QString("%1,%1").arg(3 * rounds * rowsPerRound));
    }

    /// Each run has a table of its own, and nothing tags the rows, so a file that was loaded twice would
    /// show.
    void eachFileIsLoadedOnce()
    {
        Sandbox box;
        for (int number = 0; number < 30; ++number)
            box.write(QString("drop/%1.csv").arg(number), QString("n\n%1\n").arg(number));
        box.write("jobs/job.json", R"({"tasks": [{"task_key": "files", "files_task": {"pattern": "drop"}},
            {"task_key": "loop", "depends_on": [{"task_key": "files"}], "for_each_task": {
             "inputs": "{{tasks.files.output.rows}}", "concurrency": 2, "task": {"task_key": "load",
             "load_task": {"path": "{{input.path}}", "table": "loaded_{{job.run_id}}"}}}}]})");
        killAndRepair(box, 9);
        const QStringList tables =
            box.sql("SELECT table_name FROM duckdb_tables() WHERE table_name LIKE 'loaded%'").split(';');
        QVERIFY(tables.size() > 1);
        for (const QString &table : tables)
            QCOMPARE(box.sql("SELECT count(*), count(DISTINCT n) FROM " + table), "30,30");
    }

    void everyRowIsWrittenOnceOnPostgres_data()
    {
        QTest::addColumn<QString>("id");
        QTest::addColumn<bool>("isPooled");
        QTest::newRow("native") << "pg" << false;
        QTest::newRow("ODBC") << "odbc" << false;
        QTest::newRow("PgBouncer") << "pg" << true;
    }

    void everyRowIsWrittenOnceOnPostgres()
    {
        QFETCH(const QString, id);
        QFETCH(const bool, isPooled);
        const PostgresServer server;
        const PgBouncer pool(server);
        server.sql("CREATE TABLE done (run int, n int)");
        Sandbox box;
        box.add(isPooled ? pool.settings(id) : server.settings(id));
        Job job = box.loopJob("SELECT range::INT AS n FROM range(400)",
                              "INSERT INTO done VALUES (:run, :n) RETURNING n * 2 AS twice", 4);
        job.task("body")->parameters = {{"n", "{{input.n}}"}};
        job.parameters = {{"run", "{{job.run_id}}"}};
        job.tasks << box.sqlTask("last", "INSERT INTO done VALUES (:run, -1); SELECT 1 AS one", {"loop"});
        addSummary(box, job);
        box.save(on(id, on(id, job), "last"));
        QVERIFY(killAndRepair(box, 12) > 0);

        const QList<RunSummary> runs = box.workspace().history().runs();
        QCOMPARE(server.sql("SELECT count(*), count(DISTINCT (run, n)) FROM done"),
                 QString("%1,%1").arg(runs.size() * 401));
        QCOMPARE(server.sql("SELECT relname FROM pg_class WHERE oid >= 16384"), "done");
        for (const RunSummary &run : runs)
            QCOMPARE(box.output(box.workspace().history().run(run.id), "summary"), "400,159600,1");
    }

    void whatCommitsByItselfIsNotRepeatedUnasked_data()
    {
        QTest::addColumn<bool>("isNotebook");
        QTest::newRow("script") << false;
        QTest::newRow("notebook") << true;
    }

    void whatCommitsByItselfIsNotRepeatedUnasked()
    {
        QFETCH(const bool, isNotebook);
        Sandbox box;
        box.sql("CREATE TABLE done (n INT); CREATE TABLE hangs AS SELECT 2 AS n");
        const QString lookup = "SELECT range + 1 AS x FROM range(3)";
        const QString insert = "INSERT INTO done VALUES (:x);";
        const QString hang = "COPY done TO ('reached_' || :x);" + endlessIfAny("FROM hangs WHERE n = :x");
        box.save(isNotebook
                     ? box.notebookLoopJob(lookup, "spark.sql(\"" + insert + hang + "\", args={'x': x})")
                     : box.loopJob(lookup, "BEGIN;" + insert + "COMMIT;" + hang));
        box.close();
        QProcess process;
        launchIn(box.folder(), process, {"run", "job"});
        QTRY_VERIFY_WITH_TIMEOUT(QFile::exists(box.folder() + "/reached_2"), 30'000);
        process.kill();
        finish(process);

        QCOMPARE(callIn(box.folder(), {"sql", "DELETE FROM hangs"}).status, 0);
        const Answer repaired = callIn(box.folder(), {"repair", "1", "--json"});
        QCOMPARE(repaired.status, 1);
        QCOMPARE(repaired.iterations("state"), "success unconfirmed success");
        VERIFY_CONTAINS(repaired.out, "may have been written");
        QCOMPARE(
            callIn(box.folder(), {"repair", "1", "--task", "loop", "--iteration", "2", "--written"}).status,
            0);
        QCOMPARE(box.sql("FROM done"), "1;2;3");
    }

    void aFullDiskFailsTheRunAndDamagesNothing_data()
    {
        QTest::addColumn<QString>("padding");
        QTest::newRow("by outputs") << "SELECT string_agg(md5((range + :n * 1000)::TEXT)) FROM range(500)";
        QTest::newRow("by writes")
            << "INSERT INTO bulk SELECT md5((range + :n * 1000)::TEXT) FROM range(500)";
    }

    void aFullDiskFailsTheRunAndDamagesNothing()
    {
        QFETCH(const QString, padding);
        Sandbox box;
        box.sql("CREATE TABLE done (n INT); CREATE TABLE bulk (t TEXT)");
        box.save(box.loopJob("SELECT range AS n FROM range(400)", "INSERT INTO done VALUES (:n);" + padding));
        box.close();
        QProcess process;
        launchIn(box.folder(), process,
                 {"-c", "trap '' XFSZ; ulimit -f 4000; exec \"$0\" run job", ROWCALL_PROGRAM}, "/bin/sh");
        const Answer full = finish(process);
        QCOMPARE(full.status, 1);
        VERIFY_CONTAINS(full.out + full.err, "File too large");
        QCOMPARE(callIn(box.folder(), {"repair", "1"}).status, 0);
        QCOMPARE(box.sql("SELECT count(*), count(DISTINCT n) FROM done"), "400,400");
        QCOMPARE(box.sql("SELECT count(*) FROM rowcall_internal.receipts"), "0");
    }
};

ROWCALL_SUITE(CrashTest)

} // namespace rowcall::test

#include "crash_test.moc"
