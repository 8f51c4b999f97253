#include "model/history/failure_groups.h"
#include "tests/support/program.h"
#include "tests/support/sandbox.h"
#include "tests/support/suite.h"

namespace rowcall::test {

class OutdatedWorkTest : public QObject
{
    Q_OBJECT

    Engine &engine() { return m_box->workspace().engine(); }
    RunRecord current(qint64 runId) { return m_box->workspace().history().run(runId); }

    /// Ten rows, each of which adds itself to out. The table faults makes some of them fail or hang.
    Job fillingJob()
    {
        return m_box->loopJob("SELECT range + 1 AS n FROM range(10)",
                              "INSERT INTO out VALUES (:n); SELECT error('no shop ' || n) FROM faults WHERE "
                              "n = :n AND NOT hangs;"
                              "COPY (SELECT 1) TO ('reached_' || :n);"
                                  + endlessIfAny("FROM faults WHERE n = :n AND hangs")
                                  + "; SELECT 'old' AS code");
    }

    Job clearingJob()
    {
        Job job = fillingJob();
        job.tasks << m_box->sqlTask("clear", "DELETE FROM out");
        job.task("loop")->dependsOn << "clear";
        return job;
    }

    /// clear → call → last, where call runs the filling job.
    Job parentJob()
    {
        m_box->save(fillingJob(), "child");
        return {
            .tasks = {m_box->sqlTask("clear", "DELETE FROM out"),
                      {.key = "call", .type = &TaskType::runJob(), .dependsOn = {"clear"}, .path = "child"},
                      m_box->sqlTask("last", "SELECT count(*) FROM out", {"call"})}};
    }

    Job loopOfChildren(int count)
    {
        m_box->save(fillingJob(), "child");
        return {.tasks = {{.key = "loop",
                           .type = &TaskType::forEach(),
                           .loop = {'[' + QStringList(count, "0").join(',') + ']'}},
                          {.key = "body", .type = &TaskType::runJob(), .parent = "loop", .path = "child"}}};
    }

    qint64 childOf(const RunRecord &run)
    {
        return m_box->workspace().history().attempts({run.task("call")->id}).last().childRunId;
    }
    QString rowsOut() { return m_box->sql("SELECT count(*), count(DISTINCT n) FROM out"); }

    std::optional<Sandbox> m_box;

private slots:
    void init()
    {
        m_box.emplace();
        m_box->sql("CREATE TABLE out (n INT); CREATE TABLE faults (n INT, hangs BOOLEAN)");
    }

    void cleanup() { m_box.reset(); }

    void rowsThatAStoppedPassHasNotReachedRunInTheNext_data()
    {
        QTest::addColumn<QString>("stop");
        for (const char *stop : {"failures", "cancel", "kill"})
            QTest::newRow(stop) << stop;
    }

    void rowsThatAStoppedPassHasNotReachedRunInTheNext()
    {
        QFETCH(const QString, stop);
        Job job = clearingJob();
        job.task("loop")->loop.stopAfterFailures = 1;
        const qint64 runId = m_box->run(job).summary.id;
        const QString reached = m_box->folder() + "/reached_4";
        QVERIFY(QFile::remove(reached));
        m_box->write("queries/body.sql", m_box->read("queries/body.sql").replace("old", "new"));
        m_box->sql(stop == "failures" ? "INSERT INTO faults VALUES (4, false)"
                                      : "INSERT INTO faults VALUES (4, true)");
        if (stop == "kill") {
            m_box->close();
            QProcess process;
            launchIn(m_box->folder(), process, {"repair", QString::number(runId), "--task", "clear"});
            QTRY_VERIFY_WITH_TIMEOUT(QFile::exists(reached), 30'000);
            process.kill();
            finish(process);
        } else {
            const StartedRun pass = engine().repair(runId, {{"clear"}}).value();
            if (stop == "cancel") {
                QTRY_VERIFY_WITH_TIMEOUT(QFile::exists(reached), 30'000);
                engine().cancel(runId);
            }
            m_box->waitFor(pass);
        }
        QCOMPARE(current(runId).task("loop")->iterations[State::Success], 3);
        QVERIFY(m_box->states(current(runId)).endsWith(QString(" skipped").repeated(6)));

        m_box->sql("DELETE FROM faults");
        const RunRecord run = m_box->repair(runId);
        QCOMPARE(run.task("loop")->iterations.describe(), "10 succeeded");
        QCOMPARE(rowsOut(), "10,10");
        QCOMPARE(m_box->outputs(run), QStringList(10, "new").join(" | "));
    }

    void aChildStartsOverWithTheTaskAboveIt()
    {
        m_box->sql("INSERT INTO faults VALUES (4, false)");
        const RunRecord failed = m_box->run(parentJob());
        const qint64 oldChild = childOf(failed);
        m_box->sql("DELETE FROM faults");
        const RunRecord run = m_box->repair(failed.summary.id, {{"clear"}});
        QCOMPARE(m_box->output(run, "last"), "10");
        QVERIFY(childOf(run) != oldChild);
        VERIFY_FAILS(m_box->repair(oldChild), "is out of date");
    }

    void aChosenIterationGetsANewChildAndARepairedOneDoesNot()
    {
        m_box->sql("INSERT INTO faults VALUES (4, false)");
        const qint64 runId = m_box->run(loopOfChildren(2)).summary.id;
        m_box->sql("DELETE FROM faults; DELETE FROM out");
        m_box->repair(runId, {{"loop", 1}});
        QCOMPARE(rowsOut(), "10,10");
        QCOMPARE(m_box->states(m_box->repair(
                     runId, {{.task = "loop", .iteration = 2, .action = RepairChoice::Finish}})),
                 "success success");
        QCOMPARE(rowsOut(), "11,10");
    }

    void aRetryRepeatsNothingThatTheChildHasWritten()
    {
        m_box->sql("INSERT INTO faults VALUES (4, false)");
        Job job = parentJob();
        job.task("call")->retry.maxRetries = 2;
        QCOMPARE(m_box->run(job).task("call")->status.attempts, 3);
        QCOMPARE(rowsOut(), "9,9");
    }

    void failuresAreGroupedByTheChildrensCause()
    {
        m_box->sql("INSERT INTO faults VALUES (4, false)");
        const RunRecord run = m_box->run(loopOfChildren(3));
        const QList<FailureGroup> groups = failureGroups(m_box->workspace().history(), *run.task("loop"));
        QCOMPARE(groups.size(), 1);
        VERIFY_CONTAINS(groups.first().cause, QRegularExpression("^queries/body.sql, line 1: .*no shop 4$"));
        VERIFY_CONTAINS(m_box->outputs(run), "\nRun 2 of child: Failed");
    }

    void aParentFollowsItsChild()
    {
        m_box->sql("INSERT INTO faults VALUES (4, false)");
        const RunRecord failed = m_box->run(parentJob());
        const qint64 child = childOf(failed);
        m_box->sql("DELETE FROM faults");
        QCOMPARE(m_box->repair(child).summary.status.state, State::Success);
        QCOMPARE(taskStates(current(failed.summary.id)), "clear=success call=success last=success");
        QCOMPARE(m_box->output(current(failed.summary.id), "last"), "10");

        m_box->sql("INSERT INTO faults VALUES (5, false)");
        QCOMPARE(m_box->repair(child, {{"loop", 5}}).summary.status.attempts, 3);
        QCOMPARE(taskStates(current(failed.summary.id)), "clear=success call=failed last=upstream_failed");
    }

    void onlyTheChildsOwnIterationFollowsIt()
    {
        m_box->sql("INSERT INTO faults VALUES (4, false)");
        const RunRecord failed = m_box->run(loopOfChildren(3));
        m_box->sql("DELETE FROM faults");
        m_box->repair(m_box->iterations(failed)[1].attempt.childRunId);
        QCOMPARE(m_box->states(current(failed.summary.id)), "failed success failed");
        QCOMPARE(rowsOut(), "28,10");
    }

    void aRepairAddsNoRowsThatAFailedAttemptHasLeft_data()
    {
        QTest::addColumn<QString>("code");
        QTest::addColumn<QString>("state");
        const auto row = [](const char *code, const char *state) { QTest::newRow(code) << code << state; };
        row("BEGIN; INSERT INTO out VALUES (1); COMMIT", "unconfirmed");
        row("INSERT INTO out VALUES (1); BEGIN; COMMIT", "unconfirmed");
        row("BEGIN; DELETE FROM out; INSERT INTO out VALUES (1); COMMIT", "success");
        row("BEGIN; INSERT INTO out SELECT 1 WHERE NOT EXISTS (FROM out); COMMIT", "success");
        row("BEGIN; COMMIT; BEGIN; INSERT INTO out VALUES (1); SELECT error('down') FROM faults; COMMIT",
            "success");
        row("spark.sql('INSERT INTO out VALUES (1)')", "unconfirmed");
        row("spark.sql('SELECT 1 AS n').write.mode('append').saveAsTable('out')", "unconfirmed");
        row("spark.sql('SELECT 1 AS n').write.mode('overwrite').saveAsTable('out')", "success");
    }

    void aRepairAddsNoRowsThatAFailedAttemptHasLeft()
    {
        QFETCH(const QString, code);
        m_box->sql("INSERT INTO faults VALUES (1, false)");
        const RunRecord failed = m_box->run(
            code.startsWith("spark")
                ? m_box->notebookLoopJob("SELECT 1 AS x", code + "\nassert not spark.table('faults').count()")
                : m_box->loopJob("SELECT 1 AS x", code + "; SELECT error('down') FROM faults"));
        QCOMPARE(m_box->states(failed), "failed");
        m_box->sql("DELETE FROM faults");
        QTEST(m_box->states(m_box->repair(failed.summary.id)), "state");
        QCOMPARE(rowsOut(), "1,1");
        m_box->sql("DELETE FROM out");
        QCOMPARE(m_box->states(m_box->repair(failed.summary.id, {{"loop", 1}})), "success");
        QCOMPARE(rowsOut(), "1,1");
    }

    void aChildIsKeptThroughAnAttemptThatCannotStart()
    {
        m_box->sql("INSERT INTO faults VALUES (4, false)");
        const Job job = parentJob();
        const qint64 runId = m_box->run(job).summary.id;
        m_box->sql("DELETE FROM faults");
        Job mistyped = job;
        mistyped.task("call")->parameters = {{"unused", "{{tasks.clear.output.first_row.n}}"}};
        Job child = fillingJob();
        child.parameters = {{"unused", ""}};
        m_box->save(child, "child");
        m_box->save(mistyped);
        VERIFY_CONTAINS(m_box->repair(runId).task("call")->error, "has no output");
        m_box->save(job);
        QCOMPARE(m_box->output(m_box->repair(runId), "last"), "10");
    }

    void successesThatTheFormerReleaseLeftBehindRunAgain()
    {
        const RunRecord first = m_box->run(clearingJob());
        m_box->sql("INSERT INTO faults VALUES (4, false)");
        Job job = clearingJob();
        job.task("loop")->loop.stopAfterFailures = 1;
        m_box->save(job);
        m_box->repair(first.summary.id, {{"clear"}});
        m_box->sql("DELETE FROM faults");
        m_box->close();
        // Rowcall 0.1 did not mark them.
        SqliteDatabase(m_box->folder() + "/.rowcall/history.sqlite")
            .run("DELETE FROM attempts WHERE state = 0");
        QCOMPARE(m_box->repair(first.summary.id).task("loop")->iterations.describe(), "10 succeeded");
        QCOMPARE(rowsOut(), "10,10");
    }

    void aFileIsNotAppendedToAgain()
    {
        m_box->sql("INSERT INTO faults VALUES (1, false)");
        const RunRecord failed = m_box->run(m_box->loopJob(
            "SELECT 1 AS x", "INSERT INTO out VALUES (1); COPY (SELECT :x AS x, 1 AS part) TO 'parts' "
                             "(PARTITION_BY part, APPEND); SELECT error('down') FROM faults"));
        VERIFY_CONTAINS(m_box->outputs(failed), "added rows to 'parts'");
        m_box->sql("DELETE FROM faults");
        QCOMPARE(m_box->states(m_box->repair(failed.summary.id)), "unconfirmed");
        QCOMPARE(m_box->sql("SELECT count(*) FROM 'parts/*/*.csv'"), "1");
    }

    void markingAnIterationAsWrittenInventsNoOutput()
    {
        m_box->sql("INSERT INTO faults VALUES (1, false)");
        Job job = m_box->loopJob("SELECT range AS x FROM range(2)",
                                 "BEGIN; INSERT INTO out VALUES (:x); COMMIT; SELECT error('down') FROM "
                                 "faults WHERE n = :x; SELECT 5 AS v");
        job.tasks << m_box->sqlTask("summary", "SELECT sum(v) FROM IDENTIFIER(:results)", {"loop"});
        job.tasks.last().parameters = {{"results", "{{tasks.loop.output.table}}"}};
        const RunRecord run =
            m_box->repair(m_box->run(job).summary.id,
                          {{.task = "loop", .iteration = 2, .action = RepairChoice::MarkWritten}});
        QCOMPARE(m_box->states(run), "success success");
        VERIFY_CONTAINS(run.task("summary")->error, "lost its output");
    }
};

ROWCALL_SUITE(OutdatedWorkTest)

} // namespace rowcall::test

#include "outdated_work_test.moc"
