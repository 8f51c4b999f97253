#include "model/data/json.h"
#include "tests/support/program.h"
#include "tests/support/sandbox.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QJsonObject>

#include <csignal>

namespace rowcall::test {

class CommandLineTest : public QObject
{
    Q_OBJECT

    void launch(QProcess &process, const QStringList &arguments, const QString &program = ROWCALL_PROGRAM)
    {
        launchIn(m_box->folder(), process, arguments, program);
    }

    Answer call(const QStringList &arguments)
    {
        m_box->close();
        return callIn(m_box->folder(), arguments);
    }

    /// Starts four rows in order, and returns when the history knows that the second, which never ends, is
    /// running.
    void startStuckRun(QProcess &process)
    {
        m_box->sql("CREATE TABLE done (n INT)");
        m_box->save(m_box->loopJob("SELECT range + 1 AS n FROM range(4)",
                                   "INSERT INTO done VALUES (:n);" + endlessIf(":n = 2")));
        m_box->close();
        launch(process, {"run", "job", "--json"});
        waitForSecondIteration();
    }

    void waitForSecondIteration()
    {
        QTRY_VERIFY(QFile::exists(m_box->folder() + "/.rowcall/results.duckdb"));
        SqliteDatabase history(m_box->folder() + "/.rowcall/history.sqlite");
        QTRY_COMPARE(history.scalar("SELECT count(*) FROM attempts WHERE iteration = 2").toInt(), 1);
    }

    std::optional<Sandbox> m_box;

private slots:
    void init() { m_box.emplace(); }
    void cleanup() { m_box.reset(); }

    void initRunShowAndRuns()
    {
        QCOMPARE(call({"init", "new"}).status, 0);
        const Answer run = call({"run", "segment_analysis", "-w", "new", "--json"});
        QCOMPARE(run.status, 0);
        QCOMPARE(run.err, "");
        QCOMPARE(run.json()["run_id"], 1);
        QCOMPARE(run.json()["tasks"][0]["rows"][2]["min_price"], 250);
        QCOMPARE(run.iterations("number"), "1 2 3");
        const QJsonValue third = run.json()["tasks"][1]["iterations"][2];
        QCOMPARE(third.toObject().keys().join(' '),
                 "attempts duration_ms error input log number rows start_time state steps");
        const QString count = "SELECT count(*) AS n FROM samples.wanderbricks.properties "
                              "WHERE property_type = 'Ski Resort' AND base_price >= 250";
        const Answer direct = call({"-w", "new", "sql", "--json", count});
        QCOMPARE(third["rows"][0]["property_count"], direct.json()[0]["n"]);
        QCOMPARE(call({"show", "1", "-w", "new", "--json"}).out, run.out);

        VERIFY_CONTAINS(call({"run", "segment_analysis", "-w", "new"}).out,
                        QRegularExpression("3 +Succeeded +Ski Resort +250 "));
        const QJsonArray runs = call({"runs", "-w", "new", "--json"}).json().array();
        QCOMPARE(runs.size(), 2);
        QCOMPARE(runs[0]["run_id"], 2);
        QVERIFY(!runs[0].toObject().contains("tasks"));
        QCOMPARE(call({"check", "segment_analysis", "-w", "new"}).status, 0);
    }

    void wrongCallsExitWithTwo_data()
    {
        QTest::addColumn<QString>("words");
        QTest::addColumn<QString>("message");
        const auto row = [](const char *words, const char *message) {
            QTest::newRow(words) << words << message;
        };
        row("rnu job", "Did you mean run?");
        row("run", "Usage: rowcall run JOB");
        row("run jbo", "Did you mean job?");
        row("run job --param a=1", "no parameter a");
        row("run job --param a", "KEY=VALUE");
        row("run job --fast", "Unknown option");
        row("run job -w queries", "not a Rowcall workspace");
        row("run broken", "jobs/broken.json: task a: queries/gone.sql");
        row("check broken", "jobs/broken.json: task a: queries/gone.sql");
        row("show 7", "There is no run 7.");
        row("repair x", "has to be a number");
        row("repair 1 --iteration 2", "needs a --task");
        row("sql", "either");
        row("sql --file gone.sql", "gone.sql: The file does not exist.");
        row("sql x --warehouse far", "no warehouse far");
        row("init .", "already");
    }

    void wrongCallsExitWithTwo()
    {
        QFETCH(const QString, words);
        QFETCH(const QString, message);
        m_box->save({.tasks = {m_box->sqlTask("a", "SELECT 1")}});
        m_box->save({.tasks = {{.key = "a", .path = "queries/gone.sql"}}}, "broken");
        const Answer answer = call(words.split(' '));
        QCOMPARE(answer.status, 2);
        VERIFY_CONTAINS(answer.err, message);
        QCOMPARE(call({"runs", "--json"}).out, "[]\n");
    }

    void helpAndVersion()
    {
        VERIFY_CONTAINS(call({"--help"}).out, "repair RUN");
        VERIFY_CONTAINS(call({"run", "--help"}).out, "--param K=V");
        VERIFY_CONTAINS(call({"--version"}).out, QRegularExpression(R"(^rowcall \d+\.\d+)"));
    }

    void withoutADisplayTheTutorialRuns()
    {
        const Answer answer = call({});
        QCOMPARE(answer.status, 0);
        VERIFY_CONTAINS(answer.err, "no display");
        VERIFY_CONTAINS(answer.out, "3 iterations: 3 succeeded");
    }

    void sqlPrintsExactValues()
    {
        const Answer answer =
            call({"sql", "--json",
                  "-- a comment first\nUSE CATALOG samples; SELECT 12345678901234567.89 AS d, "
                  "TIMESTAMPTZ '2027-03-28T00:30:00.123456+05:45' AS t, NULL AS n, current_database() AS c"});
        QCOMPARE(answer.out, "[{\"d\":12345678901234567.89,\"t\":\"2027-03-27T18:45:00.123456Z\",\"n\":null,"
                             "\"c\":\"samples\"}]\n");
        QCOMPARE(call({"sql", "--json", "FROM range(120000)"}).json().array().size(), 120'000);
        QVERIFY(!call({"sql", "SELECT chr(27) || '[2J'"}).out.contains('\x1b'));

        m_box->write("bad.sql", "CREATE TABLE kept (n INT);\nSELECT nope");
        const Answer failure = call({"sql", "--file", "bad.sql"});
        QCOMPARE(failure.status, 1);
        VERIFY_CONTAINS(failure.err, "bad.sql, line 2");
        QCOMPARE(call({"sql", "FROM kept"}).status, 0);
    }

    void otherScriptsStayIntact()
    {
        Job job =
            m_box->loopJob("FROM VALUES ('Zürich'), ('東京/🏔') AS t(city)", "SELECT :city || :tail AS s");
        job.task("body")->parameters.removeLast();
        job.parameters = {{"tail", ""}};
        m_box->save(job, "价格");
        const Answer answer = call({"run", "价格", "--param", "tail==é", "--json"});
        QCOMPARE(answer.json()["job"], "价格");
        QCOMPARE(answer.json()["tasks"][1]["iterations"][1]["rows"][0]["s"], "東京/🏔=é");
    }

    void repairsChosenIterations()
    {
        m_box->save(m_box->loopJob("SELECT range AS n FROM range(4)", "SELECT error('no ' || :n)"));
        QCOMPARE(call({"run", "job"}).status, 1);
        m_box->write("queries/body.sql", "SELECT :n");
        const Answer some =
            call({"repair", "1", "--task", "loop", "--iteration", "2", "--iteration", "4", "--json"});
        QCOMPARE(some.status, 1);
        QCOMPARE(some.iterations("attempts"), "1 2 1 2");
        QCOMPARE(call({"repair", "1"}).status, 0);
        VERIFY_CONTAINS(call({"repair", "1"}).err, "nothing to repair");
    }

    void ctrlCCancels()
    {
        QProcess process;
        startStuckRun(process);
        QCOMPARE(call({"runs", "--json"}).json()[0]["state"], "running");
        kill(pid_t(process.processId()), SIGINT);
        const Answer answer = finish(process);
        QCOMPARE(answer.status, 1);
        QCOMPARE(answer.json()["state"], "canceled");
        QCOMPARE(answer.iterations("state"), "success canceled skipped skipped");
    }

    void aKilledRunIsInterruptedAndRepairable()
    {
        QProcess process;
        startStuckRun(process);
        process.kill();
        finish(process);
        const Answer shown = call({"show", "1", "--json"});
        QCOMPARE(shown.json()["state"], "interrupted");
        QCOMPARE(shown.iterations("state"), "success interrupted skipped skipped");
        m_box->write("queries/body.sql", "INSERT INTO done VALUES (:n)");
        QCOMPARE(call({"repair", "1", "--json"}).iterations("attempts"), "1 2 1 1");
        QCOMPARE(m_box->sql("FROM done"), "1;2;3;4");
    }

    void noWorkerOutlivesAKilledRowcall()
    {
        m_box->save(m_box->notebookLoopJob("SELECT range AS x FROM range(4)",
                                           "import sys\nif x == '1':\n  sys.stdout = open('ids', 'w', 1)\n  "
                                               + QString(spawnAndHang).replace('\n', "\n  ")));
        QProcess process;
        launch(process, {"run", "job"});
        QTRY_VERIFY_WITH_TIMEOUT(QFileInfo(m_box->folder() + "/ids").size() > 0, 20000);
        const QStringList processes = m_box->read("ids").trimmed().split(' ');
        QCOMPARE(stillAlive(processes).size(), 3);
        waitForSecondIteration();
        process.kill();
        finish(process);
        QTRY_COMPARE(stillAlive(processes), QStringList());
        QCOMPARE(call({"show", "1", "--json"}).iterations("state"), "success interrupted skipped skipped");
    }

    void printsAndExportsResults()
    {
        m_box->run(m_box->loopJob("FROM VALUES ('1'), ('x') AS t(n)", "SELECT :n::INT * 2 AS twice"));
        const Answer printed = call({"results", "1", "loop", "--json"});
        VERIFY_CONTAINS(printed.out, R"([{"n":"1","twice":2,"status":"success","error":null},)");
        VERIFY_CONTAINS(printed.out, R"({"n":"x","twice":null,"status":"failed","error":)");
        VERIFY_CONTAINS(printed.err, "1 failed");
        QCOMPARE(call({"results", "1", "body", "-o", "out.csv"}).status, 0);
        QCOMPARE(m_box->sql("SELECT n, twice FROM 'out.csv'"), "1,2;x,NULL");
        VERIFY_CONTAINS(call({"results", "1", "lop"}).err, "Did you mean loop?");
        QCOMPARE(call({"results", "1"}).status, 2);
    }

    void deletesOnlyTheRunsThatItIsAskedTo()
    {
        for (int i = 0; i < 3; ++i)
            m_box->run(m_box->loopJob("SELECT 1 AS n", "SELECT :n"));
        QCOMPARE(call({"delete-runs"}).status, 2);
        QCOMPARE(call({"delete-runs", "2"}).out, "Deleted 1 run.\n");
        QCOMPARE(call({"delete-runs", "--before", "2001-01-01"}).out, "Deleted 0 runs.\n");
        QCOMPARE(call({"delete-runs", "--before", "2999-01-01", "--job", "other"}).status, 2);
        QCOMPARE(call({"delete-runs", "--before", "2999-01-01"}).out, "Deleted 2 runs.\n");
    }

    void importsAFile()
    {
        m_box->write("in.csv", "ort;preis\nKöln;1,250\n");
        const Answer doubt = call({"import", "in.csv", "--table", "config.prices"});
        QCOMPARE(doubt.status, 1);
        VERIFY_CONTAINS(doubt.err, "--decimal");
        for (const char *mode : {"append", "append", "replace", "append"})
            QCOMPARE(call({"import", "in.csv", "--table", "config.prices", "--decimal", ",", "--mode", mode})
                         .status,
                     0);
        QCOMPARE(m_box->sql("FROM config.prices"), "Köln,1.250;Köln,1.250");
        QCOMPARE(call({"import", "in.csv", "--table", "t", "--mode", "merge"}).status, 2);

        m_box->write("in.csv", "shop,n\na,1\nb,NA\nc,2\nTotal,3\n");
        VERIFY_CONTAINS(call({"import", "in.csv", "--table", "t"}).err, "--totals skip");
        const Answer told = call({"import", "in.csv", "--table", "t", "--totals", "skip", "--json"});
        VERIFY_CONTAINS(told.out,
                        "\"rows\":3,\"notices\":[\"1 row of totals is left out.\",\"In the column n");
        VERIFY_CONTAINS(told.err, "--type n=text");
    }

    void aTerminalGetsAProgressBar()
    {
        m_box->save(m_box->loopJob("SELECT range AS n FROM range(3)", "SELECT :n"));
        QProcess process;
        launch(process, {"-qec", "'" ROWCALL_PROGRAM "' run job", "/dev/null"}, "script");
        VERIFY_CONTAINS(finish(process).out, QRegularExpression(R"(\[[#.]+\] \d of 3  loop)"));
    }

    void newerFormatsAreRefusedUntouched()
    {
        QCOMPARE(call({"runs"}).status, 0);
        SqliteDatabase(m_box->folder() + "/.rowcall/history.sqlite").run("PRAGMA user_version = 3");
        VERIFY_CONTAINS(call({"runs"}).err, "newer Rowcall");
        m_box->write("rowcall.json", R"({"format": 2})");
        VERIFY_CONTAINS(call({"sql", "SELECT 1"}).err, "newer Rowcall");
    }
};

ROWCALL_SUITE(CommandLineTest)

} // namespace rowcall::test

#include "command_line_test.moc"
