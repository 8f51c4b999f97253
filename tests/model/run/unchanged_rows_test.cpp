#include "model/history/combined_result.h"
#include "model/job/job_edits.h"
#include "model/job/job_json.h"
#include "model/run/job_preview.h"
#include "model/run/unchanged_rows.h"
#include "tests/support/program.h"
#include "tests/support/sandbox.h"
#include "tests/support/suite.h"

namespace rowcall::test {

class UnchangedRowsTest : public QObject
{
    Q_OBJECT

    History &history() { return m_box->workspace().history(); }
    QString rowsOut() { return m_box->sql("SELECT string_agg(shop || n, ' ' ORDER BY shop, n) FROM out"); }
    QString statesOfRun(const Job &job, const NamedValues &overrides = {})
    {
        return m_box->states(m_box->run(job, overrides));
    }

    Job shopJob()
    {
        Job job = m_box->stepsJob(
            "FROM shops ORDER BY ALL",
            {{"load", "INSERT INTO out VALUES (:shop, :n)"},
             {"check", "SELECT error('down') FROM faults WHERE shop = :shop; SELECT :n * 2 AS twice"}});
        job.task("loop")->loop.key = {"shop"};
        job.task("loop")->loop.onlyChanged = true;
        return job;
    }

    QString pendingIn(const Job &job)
    {
        const PendingRows pending = JobPreview(m_box->workspace(), m_box->workspace().snapshot("job", job))
                                        .pendingRows(history(), "loop");
        return QString("%1 of %2%3")
            .arg(pending.toRun)
            .arg(pending.total)
            .arg(pending.hasCodeChanged ? ", new code" : "");
    }

    std::optional<Sandbox> m_box;

private slots:
    void init()
    {
        m_box.emplace();
        m_box->sql("CREATE TABLE shops AS FROM VALUES ('a', 1), ('b', 1) AS t(shop, n);"
                   "CREATE TABLE out (shop TEXT, n INT); CREATE TABLE faults (shop TEXT)");
    }
    void cleanup() { m_box.reset(); }

    void onlyNewChangedAndFailedRowsRun()
    {
        m_box->sql("INSERT INTO faults VALUES ('b')");
        QCOMPARE(pendingIn(shopJob()), "2 of 2");
        QCOMPARE(statesOfRun(shopJob()), "success failed");
        m_box->sql("DELETE FROM faults; INSERT INTO shops VALUES ('c', 1)");
        QCOMPARE(pendingIn(shopJob()), "2 of 3");
        const RunRecord second = m_box->run(shopJob());
        QCOMPARE(m_box->states(second), "unchanged success success");
        QCOMPARE(second.summary.status.state, State::Success);
        QCOMPARE(second.task("loop")->iterations.describe(), "2 succeeded, 1 unchanged");
        QCOMPARE(m_box->iterations(second).first().attempt.status.doneInRun, 1);
        QCOMPARE(rowsText(combinedResult(history(), *second.task("loop")).rows), "b,1,2;c,1,2");
        // Only the last success counts, so a value that comes back runs again.
        for (const char *value : {"2", "1"}) {
            m_box->sql(QString("UPDATE shops SET n = %1 WHERE shop = 'a'").arg(value));
            QCOMPARE(statesOfRun(shopJob()), "success unchanged unchanged");
        }
        QCOMPARE(rowsOut(), "a1 a1 a2 b1 c1");
    }

    void jobParametersCountAndCodeDoesNot()
    {
        Job job = shopJob();
        job.parameters = {{"month", "1"}};
        m_box->run(job);
        m_box->write("queries/check.sql", "SELECT :shop, :n");
        QCOMPARE(pendingIn(job), "0 of 2, new code");
        QCOMPARE(statesOfRun(job), "unchanged unchanged");
        QCOMPARE(statesOfRun(job, {{"month", Value::text("2")}}), "success success");
        QCOMPARE(statesOfRun(job), "success success");
        QCOMPARE(pendingIn(job), "0 of 2");
        m_box->close();
        QCOMPARE(callIn(m_box->folder(), {"run", "job", "--all-rows", "--json"}).iterations("state"),
                 "success success");
        QCOMPARE(callIn(m_box->folder(), {"run", "job", "--json"}).iterations("done_in_run_id"), "5 5");
    }

    void theShapeOfTheTableDoesNotCount()
    {
        m_box->run(shopJob());
        m_box->sql("CREATE OR REPLACE TABLE shops AS SELECT NULL::TEXT AS note, n::DECIMAL(9, 2) AS n, shop "
                   "FROM shops");
        QCOMPARE(statesOfRun(shopJob()), "unchanged unchanged");
    }

    void rowsThatShareAKeyAreEachDoneOnce()
    {
        m_box->sql("INSERT INTO shops VALUES ('a', 1), ('a', 2)");
        m_box->run(shopJob());
        m_box->sql("INSERT INTO shops VALUES ('a', 1)");
        QCOMPARE(statesOfRun(shopJob()), "unchanged unchanged success unchanged unchanged");
        QCOMPARE(pendingIn(shopJob()), "0 of 5");
    }

    void whatIsDoneSurvivesDeletionAndRenaming()
    {
        Job job = shopJob();
        m_box->workspace().deleteRuns({m_box->run(job).summary.id});
        edits::renameTask(job, "loop", "each_shop");
        edits::renameTask(job, "load", "add");
        history().renameJob("job", "renamed");
        m_box->save(job, "renamed");
        const RunRecord run = m_box->waitFor(m_box->workspace().engine().start("renamed"));
        QCOMPARE(run.task("each_shop")->iterations.describe(), "2 unchanged");
        // A copy of the loop starts with nothing done.
        const QString copy = edits::insertTasks(job, edits::extractTasks(job, {"each_shop"})).first();
        QCOMPARE(m_box->run(job).task(copy)->iterations.describe(), "2 succeeded");
    }

    void successesFromBeforeTheSettingCount()
    {
        Job job = shopJob();
        job.task("loop")->loop.onlyChanged = false;
        m_box->run(job);
        m_box->sql("UPDATE shops SET n = 2 WHERE shop = 'b'");
        m_box->run(job);
        m_box->sql("UPDATE shops SET n = 1");
        QCOMPARE(statesOfRun(shopJob()), "unchanged success");
    }

    void aChosenRowRunsThoughItIsUnchanged()
    {
        m_box->run(shopJob());
        const qint64 second = m_box->run(shopJob()).summary.id;
        QCOMPARE(m_box->states(m_box->repair(second, {{"loop", 2}})), "unchanged success");
        const RowSelection selection{"lookup", {"shop"}, {{"a"}}};
        QCOMPARE(m_box->states(m_box->waitFor(m_box->workspace().engine().start("job", {}, selection))),
                 "success");
        QCOMPARE(rowsOut(), "a1 a1 b1 b1");
    }

    void repairingAnOldRunDoesNotRepeatWhatALaterOneHasDone()
    {
        m_box->sql("INSERT INTO faults VALUES ('b')");
        const qint64 first = m_box->run(shopJob()).summary.id;
        m_box->sql("DELETE FROM faults");
        m_box->run(shopJob());
        const RunRecord repaired = m_box->repair(first);
        QCOMPARE(m_box->states(repaired), "success unchanged");
        QCOMPARE(repaired.summary.status.state, State::Success);
        QCOMPARE(rowsOut(), "a1 b1");
    }

    void anOldRunDoesNotRunARowThatHasChangedSince()
    {
        m_box->sql("INSERT INTO faults VALUES ('b')");
        m_box->run(shopJob());
        m_box->sql("UPDATE shops SET n = 2 WHERE shop = 'b'");
        m_box->run(shopJob());
        m_box->sql("DELETE FROM faults");
        VERIFY_CONTAINS(m_box->outputs(m_box->repair(1)), "Run 2 has newer values");
        m_box->repair(2);
        QCOMPARE(m_box->states(m_box->repair(1)), "success unchanged");
        QCOMPARE(statesOfRun(shopJob()), "unchanged unchanged");
        QCOMPARE(rowsOut(), "a1 b2");
    }

    void anOldRunWithOtherParametersIsStillRepaired()
    {
        Job job = shopJob();
        job.parameters = {{"month", "2"}};
        m_box->sql("INSERT INTO faults VALUES ('b')");
        m_box->run(job, {{"month", Value::text("1")}});
        m_box->sql("DELETE FROM faults");
        m_box->run(job);
        QCOMPARE(m_box->states(m_box->repair(1)), "success success");
        QCOMPARE(statesOfRun(job), "unchanged unchanged");
    }

    void stepsThatHaveWrittenAreNotRepeatedByTheNextRun_data()
    {
        QTest::addColumn<bool>("deletesRun");
        QTest::newRow("kept") << false;
        QTest::newRow("deleted") << true;
    }

    void stepsThatHaveWrittenAreNotRepeatedByTheNextRun()
    {
        QFETCH(const bool, deletesRun);
        Job job = shopJob();
        job.task("load")->commitsAlone = true;
        m_box->sql("INSERT INTO faults VALUES ('b')");
        m_box->run(job);
        QCOMPARE(m_box->stepStates(m_box->run(job)), "unchanged,unchanged success,failed");
        if (deletesRun)
            m_box->workspace().deleteRuns({1, 2});
        m_box->sql("DELETE FROM faults");
        const RunRecord last = m_box->run(job);
        QCOMPARE(m_box->stepStates(last), "unchanged,unchanged success,success");
        QCOMPARE(combinedResult(history(), *last.task("loop"), {}, StatusColumns::Always, 0).lostOutputs,
                 deletesRun ? 1 : 0);
        QCOMPARE(rowsOut(), "a1 b1");
    }

    void whatMayHaveBeenWrittenStaysSoInTheNextRun()
    {
        Job job = shopJob();
        m_box->write("queries/load.sql", "BEGIN; INSERT INTO out VALUES (:shop, :n); COMMIT; SELECT "
                                         "error('down') FROM faults WHERE shop = :shop");
        m_box->sql("INSERT INTO faults VALUES ('b')");
        m_box->run(job);
        m_box->sql("DELETE FROM faults");
        QCOMPARE(statesOfRun(job), "unchanged unconfirmed");
        m_box->workspace().deleteRuns({1, 2});
        const RunRecord third = m_box->run(job);
        QCOMPARE(m_box->stepStates(third), "unchanged,unchanged unconfirmed,skipped");
        QCOMPARE(
            m_box->stepStates(m_box->repair(
                third.summary.id, {{.task = "loop", .iteration = 2, .action = RepairChoice::MarkWritten}})),
            "unchanged,unchanged success,success");
        QCOMPARE(statesOfRun(job), "unchanged unchanged");
        QCOMPARE(rowsOut(), "a1 b1");
    }

    void aDoubtIsNotRunWithAllRowsAndIsSettledInOnePlace()
    {
        const Job job = shopJob();
        m_box->write("queries/load.sql", "BEGIN; INSERT INTO out VALUES (:shop, :n); COMMIT; SELECT "
                                         "error('down') FROM faults WHERE shop = :shop");
        m_box->sql("INSERT INTO faults VALUES ('b')");
        m_box->run(job);
        m_box->sql("DELETE FROM faults");
        QCOMPARE(
            m_box->states(m_box->waitFor(m_box->workspace().engine().start("job", {}, {}, RowScope::All))),
            "success unconfirmed");
        VERIFY_CONTAINS(m_box->outputs(history().run(1)), "Run 2 has taken it over");
    }

    void aFailureThatLeftNothingDoesNotCount()
    {
        m_box->run(shopJob());
        m_box->sql("UPDATE shops SET n = 2; INSERT INTO faults VALUES ('b')");
        m_box->run(shopJob());
        m_box->sql("UPDATE shops SET n = 1");
        QCOMPARE(statesOfRun(shopJob()), "success unchanged");
    }

    void aStepThatStandsIsKnownAfterTheStepsWereEdited()
    {
        Job job = shopJob();
        job.task("load")->commitsAlone = true;
        m_box->sql("INSERT INTO faults VALUES ('b')");
        m_box->run(job);
        job.tasks << m_box->sqlTask("first", "SELECT 1");
        edits::nestTask(job, "first", "loop", 0);
        QCOMPARE(m_box->stepStates(m_box->run(job)).section(' ', 1), "success,success,failed");
        edits::removeTasks(job, {"check"});
        QCOMPARE(statesOfRun(job), "unchanged unchanged");
        QCOMPARE(rowsOut(), "a1 b1");
    }

    void theNextRunGoesOnWithAChildThatHasFailed()
    {
        Job child = shopJob();
        child.task("loop")->loop.onlyChanged = false;
        m_box->save(child, "child");
        Job job = m_box->stepsJob("SELECT 1 AS n", {});
        job.task("lookup")->path = m_box->sqlTask("one", "SELECT 1 AS n").path;
        m_box->write("queries/lookup.sql", "FROM shops");
        job.task("loop")->loop.onlyChanged = true;
        job.tasks << Task{.key = "call", .type = &TaskType::runJob(), .parent = "loop", .path = "child"};
        m_box->sql("INSERT INTO faults VALUES ('b')");
        QCOMPARE(statesOfRun(job), "failed");
        m_box->sql("DELETE FROM faults");
        QCOMPARE(statesOfRun(job), "success");
        QCOMPARE(rowsOut(), "a1 b1");
    }

    void aJobFileThatIsRenamedByHandKeepsItsRowsButACopyDoesNot()
    {
        m_box->run(shopJob());
        const auto statesOf = [this](const QString &key) {
            return m_box->states(m_box->waitFor(m_box->workspace().engine().start(key)));
        };
        QVERIFY(QDir(m_box->folder()).rename("jobs/job.json", "jobs/moved.json"));
        QCOMPARE(statesOf("moved"), "unchanged unchanged");
        m_box->save(shopJob(), "copy");
        QCOMPARE(statesOf("copy"), "success success");
    }

    void twoRunsAtOnceDoEachRowOnce()
    {
        m_box->sql("INSERT INTO shops SELECT 'x' || range, 1 FROM range(50)");
        Job job = shopJob();
        job.maxConcurrentRuns = 2;
        m_box->save(job);
        const StartedRun first = m_box->workspace().engine().start("job");
        m_box->waitFor(m_box->workspace().engine().start("job"));
        m_box->waitFor(first);
        QCOMPARE(m_box->sql("SELECT count(*) FROM out"), "52");
    }

    void aSummaryFindsItsColumnsWhenNothingHasRun()
    {
        Job job = shopJob();
        job.tasks << m_box->sqlTask("total", "SELECT count(*), sum(twice) FROM IDENTIFIER(:results)",
                                    {"loop"});
        job.task("total")->parameters = {{"results", "{{tasks.loop.output.table}}"}};
        QCOMPARE(m_box->output(m_box->run(job), "total"), "2,4");
        m_box->workspace().deleteRuns({1});
        QCOMPARE(m_box->output(m_box->run(job), "total"), "0,NULL");
    }

    void savingAJobDoesNotChangeItsCode()
    {
        Job job = m_box->loopJob("FROM shops", "SELECT 1");
        Task &step = *job.task("body");
        step = {.key = "body", .type = &TaskType::of("load_task"), .parent = "loop"};
        step.settings.setText("table", "sales");
        step.settings.setText("path", "{{input.shop}}.csv");
        const auto codeOf = [](const Job &of) { return codeIdOfSteps({"job", of}, *of.task("loop")); };
        const Job saved = jobFromJson(jobToJson(job));
        QCOMPARE(codeOf(saved), codeOf(job));
        step.settings.setText("mode", "replace");
        QVERIFY(codeOf(saved) != codeOf(job));
    }
};

ROWCALL_SUITE(UnchangedRowsTest)

} // namespace rowcall::test

#include "unchanged_rows_test.moc"
