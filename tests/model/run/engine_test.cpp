#include "tests/support/sandbox.h"
#include "tests/support/suite.h"

namespace rowcall::test {

class EngineTest : public QObject
{
    Q_OBJECT

    Engine &engine() { return m_box->workspace().engine(); }
    RunRecord current(const StartedRun &run) { return m_box->workspace().history().run(run.id); }

    StartedRun start(const Job &job)
    {
        m_box->save(job);
        return engine().start("job");
    }

    /// The states of further tasks with this rule, each of which depends on the tasks that one of `lists`
    /// names.
    QString statesAfter(Job job, RunIf rule, const QStringList &lists)
    {
        for (const QString &dependencies : lists) {
            job.tasks << m_box->sqlTask("after " + dependencies, "SELECT 1", dependencies.split(' '));
            job.tasks.last().runIf = rule;
        }
        QStringList states;
        for (const TaskRecord &task : m_box->run(job).tasks.last(lists.size()))
            states << stateName(task.status.state);
        return states.join(' ');
    }

    std::optional<Sandbox> m_box;

private slots:
    void init() { m_box.emplace(); }
    void cleanup() { m_box.reset(); }

    void anEmptyListSucceedsAndLaterTasksRun()
    {
        m_box->sql("CREATE TABLE work AS SELECT range AS n FROM range(3)");
        Job job = m_box->loopJob("FROM work", "SELECT :n");
        job.tasks << m_box->sqlTask("after", "SELECT 1", {"loop"});
        QCOMPARE(m_box->outputs(m_box->run(job)), "0 | 1 | 2");
        m_box->sql("DELETE FROM work");
        const RunRecord run = m_box->run(job);
        QCOMPARE(taskStates(run), "lookup=success loop=success after=success");
        QCOMPARE(m_box->iterations(run).size(), 0);
    }

    void aFailedLookupIsNeverAnEmptyList()
    {
        Job job = m_box->loopJob("FROM missing", "SELECT :n");
        QCOMPARE(taskStates(m_box->run(job)), "lookup=failed loop=upstream_failed");
        job.task("loop")->runIf = RunIf::AllDone;
        VERIFY_CONTAINS(m_box->run(job).task("loop")->error, "lookup has no output");
    }

    void theLookupIsNeverCutShort()
    {
        const RunRecord run =
            m_box->run(m_box->loopJob("SELECT range AS n FROM range(5001)", "SELECT :n * 2", 4));
        QCOMPARE(run.task("loop")->iterations[State::Success], 5001);
        for (const IterationRecord &iteration : m_box->iterations(run))
            QCOMPARE(rowsText(iteration.rows), QString::number(2 * (iteration.number - 1)));
    }

    void tooManyRowsAreRefusedBeforeAnyRuns()
    {
        const RunRecord run =
            m_box->run(m_box->loopJob("SELECT range AS n FROM range(1000001)", "SELECT :n"));
        QCOMPARE(run.task("loop")->error,
                 "The inputs have 1,000,001 rows; the limit is 1,000,000 iterations.");
    }

    void rowsRunInOrderAndEqualRowsTwice()
    {
        m_box->sql("CREATE TABLE seen (n INT)");
        m_box->run(m_box->loopJob("FROM VALUES (3), (1), (1), (2) AS t(n)", "INSERT INTO seen VALUES (:n)"));
        QCOMPARE(m_box->sql("FROM seen"), "3;1;1;2");
    }

    void aFreeWorkerTakesTheNextRow()
    {
        const StartedRun run =
            start(m_box->loopJob("SELECT range AS n FROM range(5)", endlessIf(":n = 0"), 2));
        QTRY_COMPARE(m_box->states(current(run)), "running success success success success");
        const QList<IterationRecord> iterations = m_box->iterations(current(run));
        for (int i = 2; i < 5; ++i) {
            const Status &before = iterations[i - 1].attempt.status;
            QVERIFY(iterations[i].attempt.status.start + 5 >= before.start + before.duration);
        }
    }

    void cancelEndsQueriesAndStartsNothingNew()
    {
        Job job = m_box->loopJob("SELECT range AS n FROM range(6)",
                                 "INSERT INTO seen VALUES (:n);" + endlessIf("true"), 2);
        job.tasks << m_box->sqlTask("after", "SELECT 1", {"loop"});
        job.task("after")->runIf = RunIf::AllDone;
        m_box->sql("CREATE TABLE seen (n INT)");
        const StartedRun started = start(job);
        QTRY_COMPARE(m_box->states(current(started)), "running running queued queued queued queued");
        QCOMPARE(qint64(m_box->iterations(current(started)).last().input.field("n")->count()), 5);
        engine().cancel(started.id);
        const RunRecord run = m_box->waitFor(started);
        QCOMPARE(run.summary.status.state, State::Canceled);
        QCOMPARE(taskStates(run), "lookup=success loop=canceled after=skipped");
        QCOMPARE(m_box->states(run), "canceled canceled skipped skipped skipped skipped");
        QCOMPARE(m_box->sql("SELECT count(*) FROM seen"), "0");
    }

    void aCancelIsNeverLost()
    {
        m_box->save({.tasks = {m_box->sqlTask("a", endlessIf("true"))}});
        for (int delay = 0; delay < 2000; delay += 50) {
            const StartedRun run = engine().start("job");
            QThread::usleep(delay);
            engine().cancel(run.id);
            QCOMPARE(run.finished.result(), State::Canceled);
        }
    }

    void independentTasksRunSideBySide()
    {
        const StartedRun run =
            start({.tasks = {m_box->sqlTask("a", endlessIf("true")), m_box->sqlTask("b", endlessIf("true")),
                             m_box->sqlTask("c", "SELECT 1"), m_box->sqlTask("d", "SELECT 1", {"a", "c"})}});
        QTRY_COMPARE(taskStates(current(run)), "a=running b=running c=success d=queued");
    }

    void aSecondRunWaitsForTheFirst()
    {
        const StartedRun first = start({.tasks = {m_box->sqlTask("a", endlessIf("true"))}});
        const StartedRun second = engine().start("job");
        QTRY_COMPARE(taskStates(current(first)), "a=running");
        QCOMPARE(current(second).summary.status.state, State::Queued);
        VERIFY_FAILS(engine().repair(first.id), "still going");
        engine().cancel(first.id);
        QTRY_COMPARE(taskStates(current(second)), "a=running");
    }

    void anUnfinishedIterationIsNotGreen()
    {
        Job job = m_box->loopJob("FROM VALUES (0), (60) AS t(seconds)", endlessIf(":seconds > 0"));
        job.task("body")->timeoutSeconds = 1;
        const RunRecord run = m_box->run(job);
        QCOMPARE(m_box->states(run), "success timedout");
        QCOMPARE(taskStates(run), "lookup=success loop=failed");
    }

    void aJobTimesOutAsAWhole()
    {
        const RunRecord run =
            m_box->run({.tasks = {m_box->sqlTask("a", endlessIf("true"))}, .timeoutSeconds = 1});
        QCOMPARE(run.summary.status.state, State::TimedOut);
    }

    void retriesUntilSuccessOrTheLimit()
    {
        Job job = m_box->loopJob("FROM VALUES (2), (9) AS t(needs)",
                                 "SELECT CASE WHEN :try < :needs THEN error('not yet') END");
        job.task("body")->parameters[0].value = "{{task.execution_count}}";
        job.task("body")->retry.maxRetries = 2;
        const RunRecord run = m_box->run(job);
        QCOMPARE(m_box->states(run), "success failed");
        QCOMPARE(m_box->attempts(run), "2 3");
        QCOMPARE(run.task("loop")->iterations.describe(), "1 succeeded, 1 failed");
    }

    void stopsAfterTheGivenFailures()
    {
        Job job = m_box->loopJob("SELECT range AS n FROM range(4)", "SELECT error('row ' || :n)");
        job.task("loop")->loop.stopAfterFailures = 2;
        QCOMPARE(m_box->states(m_box->run(job)), "failed failed skipped skipped");
    }

    void runIfDecides_data()
    {
        QTest::addColumn<RunIf>("rule");
        QTest::addColumn<QString>("expected");
        QTest::newRow("all success") << RunIf::AllSuccess
                                     << "success upstream_failed upstream_failed success excluded";
        QTest::newRow("one success") << RunIf::AtLeastOneSuccess
                                     << "success success upstream_failed success excluded";
        QTest::newRow("none failed") << RunIf::NoneFailed
                                     << "success upstream_failed upstream_failed success excluded";
        QTest::newRow("all done") << RunIf::AllDone << "success success success success excluded";
        QTest::newRow("one failed") << RunIf::AtLeastOneFailed
                                    << "excluded success success excluded excluded";
        QTest::newRow("all failed") << RunIf::AllFailed << "excluded excluded success excluded excluded";
    }

    void runIfDecides()
    {
        QFETCH(const RunIf, rule);
        Job job{.tasks = {m_box->sqlTask("good", "SELECT 1"), m_box->sqlTask("bad", "SELECT error('x')"),
                          m_box->sqlTask("out", "SELECT 1", {"good"})}};
        job.task("out")->runIf = RunIf::AllFailed;
        QTEST(statesAfter(job, rule, {"good", "good bad", "bad", "good out", "out"}), "expected");
    }

    void aDisabledTaskHasNeitherSucceededNorFailed_data()
    {
        QTest::addColumn<RunIf>("rule");
        QTest::addColumn<QString>("expected");
        QTest::newRow("all success") << RunIf::AllSuccess << "disabled disabled disabled";
        QTest::newRow("one success") << RunIf::AtLeastOneSuccess << "disabled success upstream_failed";
        QTest::newRow("none failed") << RunIf::NoneFailed << "disabled success upstream_failed";
        QTest::newRow("all done") << RunIf::AllDone << "success success success";
        QTest::newRow("one failed") << RunIf::AtLeastOneFailed << "disabled excluded success";
        QTest::newRow("all failed") << RunIf::AllFailed << "disabled disabled disabled";
    }

    void aDisabledTaskHasNeitherSucceededNorFailed()
    {
        QFETCH(const RunIf, rule);
        Job job{.tasks = {m_box->sqlTask("good", "SELECT 1"), m_box->sqlTask("bad", "SELECT error('x')"),
                          m_box->sqlTask("off", "SELECT 1")}};
        job.task("off")->disabled = true;
        QTEST(statesAfter(job, rule, {"off", "off good", "off bad"}), "expected");
    }

    void onlyAFailedLeafFailsTheRun()
    {
        Job job{.tasks = {m_box->sqlTask("bad", "SELECT error('x')"),
                          m_box->sqlTask("last", "SELECT 1", {"bad"})}};
        QCOMPARE(m_box->run(job).summary.status.state, State::Failed);
        job.task("last")->runIf = RunIf::AllDone;
        QCOMPARE(m_box->run(job).summary.status.state, State::SuccessWithFailures);
        job.task("last")->runIf = RunIf::AllSuccess;
        job.task("last")->disabled = true;
        QCOMPARE(m_box->run(job).summary.status.state, State::Failed);
        job.task("last")->disabled = false;
        job.task("bad")->disabled = true;
        QCOMPARE(taskStates(m_box->run(job)), "bad=disabled last=disabled");
    }

    void collidingWritersAllSucceedOnce_data()
    {
        QTest::addColumn<QString>("sql");
        QTest::addColumn<QString>("expected");
        QTest::newRow("update") << "UPDATE counter SET n = n + 1; INSERT INTO log VALUES (:i)" << "60,60,0";
        QTest::newRow("own commit")
            << "INSERT INTO log VALUES (:i); BEGIN; UPDATE counter SET n = n + 1; COMMIT" << "60,60,0";
        QTest::newRow("create") << "CREATE TABLE IF NOT EXISTS made (n INT); INSERT INTO made VALUES (:i);"
                                   "INSERT INTO log VALUES (:i)"
                                << "0,60,0";
        QTest::newRow("upsert")
            << "INSERT INTO keyed VALUES (:i // 10, 1) ON CONFLICT DO UPDATE SET n = n + 1" << "0,0,60";
        QTest::newRow("merge")
            << "MERGE INTO log USING (SELECT :i // 10 AS n) s USING (n) WHEN NOT MATCHED THEN INSERT"
            << "0,6,0";
        QTest::newRow("overwrite") << "INSERT OVERWRITE log VALUES (:i)" << "0,1,0";
        QTest::newRow("replace") << "DELETE FROM log WHERE n = :day; INSERT INTO log VALUES (:day)"
                                 << "0,6,0";
        QTest::newRow("if absent") << "INSERT INTO log SELECT :day WHERE NOT EXISTS (FROM log WHERE n = :day)"
                                   << "0,6,0";
        QTest::newRow("through a view")
            << "SELECT 1; INSERT INTO log SELECT :day WHERE :day NOT IN (FROM logged)" << "0,6,0";
    }

    void collidingWritersAllSucceedOnce()
    {
        QFETCH(const QString, sql);
        m_box->sql("CREATE TABLE counter AS SELECT 0 AS n; CREATE TABLE log (n INT); CREATE TABLE keyed (k "
                   "INT PRIMARY KEY, n INT); CREATE VIEW logged AS FROM log");
        const RunRecord run =
            m_box->run(m_box->loopJob("SELECT range AS i, range // 10 AS day FROM range(60)", sql, 8));
        QVERIFY2(run.summary.status.state == State::Success, qPrintable(m_box->outputs(run)));
        QCOMPARE(m_box->attempts(run), QStringList(60, "1").join(' '));
        QTEST(
            m_box->sql(
                "SELECT n, (SELECT count(*) FROM log), (SELECT coalesce(sum(n), 0) FROM keyed) FROM counter"),
            "expected");
    }

    void aStatementRunsOnceWhicheverCatalogIsWritten()
    {
        m_box->sql("CREATE CATALOG other; CREATE TABLE other.log (n INT)");
        const RunRecord run = m_box->run(
            m_box->loopJob("SELECT range AS n FROM range(3)",
                           "CREATE TEMP TABLE mine AS SELECT :n AS n, 1 AS part; COPY mine TO 'parts' "
                           "(PARTITION_BY part, APPEND); INSERT INTO other.log SELECT n FROM mine",
                           2));
        QCOMPARE(m_box->states(run), "success success success");
        QCOMPARE(m_box->sql("SELECT (SELECT count(*) FROM 'parts/*/*.csv'), count(*) FROM other.log"), "3,3");
        const Job creating{
            .tasks = {m_box->sqlTask(
                "create", "CREATE CATALOG third; CREATE TABLE third.t AS SELECT 1; FROM third.t")}};
        QCOMPARE(m_box->output(m_box->run(creating), "create"), "1");
    }
};

ROWCALL_SUITE(EngineTest)

} // namespace rowcall::test

#include "engine_test.moc"
