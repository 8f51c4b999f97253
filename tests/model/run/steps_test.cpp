#include "model/history/combined_result.h"
#include "model/history/failure_groups.h"
#include "model/job/job_edits.h"
#include "model/job/job_json.h"
#include "model/run/job_check.h"
#include "tests/support/program.h"
#include "tests/support/sandbox.h"
#include "tests/support/suite.h"

namespace rowcall::test {

class StepsTest : public QObject
{
    Q_OBJECT

    static constexpr auto threeRows = "SELECT range::INT + 1 AS n FROM range(3)";
    static constexpr auto failIfFaulty = "SELECT error('down ' || :n) FROM faults WHERE n = :n";

    History &history() { return m_box->workspace().history(); }
    QString rowsOut() { return m_box->sql("FROM out ORDER BY ALL"); }

    /// The second step fails for row 2.
    Job threeSteps(const QString &lookup = threeRows)
    {
        return m_box->stepsJob(lookup, {{"load", "INSERT INTO out VALUES (:n) RETURNING n * 2 AS twice"},
                                        {"check", failIfFaulty},
                                        {"mark", "INSERT INTO out VALUES (100 + :n); SELECT 'ok' AS word"}});
    }

    QString resultOf(const RunRecord &run, const QString &step)
    {
        const TaskRecord &loop = *run.task("loop");
        return rowsText(
            combinedResult(history(), loop, {}, StatusColumns::UnlessAllSucceeded, loop.stepIndexOf(step))
                .rows);
    }

    std::optional<Sandbox> m_box;

private slots:
    void init()
    {
        m_box.emplace();
        m_box->sql("CREATE TABLE out (n INT); CREATE TABLE faults AS SELECT 2 AS n");
    }
    void cleanup() { m_box.reset(); }

    void aFailureUndoesTheRowAndARepairDoesItOnce()
    {
        const RunRecord run = m_box->run(threeSteps());
        QCOMPARE(m_box->stepStates(run),
                 "success,success,success undone,failed,skipped success,success,success");
        QCOMPARE(rowsOut(), "1;3;101;103");
        const TaskRecord &loop = *run.task("loop");
        QCOMPARE(loop.steps[0].iterations.describe(), "2 succeeded, 1 undone");
        QCOMPARE(loop.steps[2].iterations.describe(), "2 succeeded, 1 skipped");
        QCOMPARE(resultOf(run, "load"), "1,2,success,NULL;2,NULL,undone,NULL;3,6,success,NULL");
        const FailureGroup failure = failureGroups(history(), loop).first();
        QCOMPARE(failure.step, 1);
        QCOMPARE(failure.details.place.file, "queries/check.sql");

        m_box->sql("DELETE FROM faults");
        m_box->close();
        const RunRecord repaired = m_box->repair(run.summary.id);
        QCOMPARE(rowsOut(), "1;2;3;101;102;103");
        QCOMPARE(resultOf(repaired, "load"), "1,2;2,4;3,6");
        QCOMPARE(resultOf(repaired, "loop"), "1,ok;2,ok;3,ok");
    }

    void aRepairGoesOnAfterTheStepsThatStand()
    {
        Job job = threeSteps();
        job.task("load")->commitsAlone = true;
        job.task("mark")->parameters = {{"n", "{{tasks.load.output.first_row.twice}}"}};
        const RunRecord run = m_box->run(job);
        QCOMPARE(m_box->stepStates(run).section(' ', 1, 1), "success,failed,skipped");
        QCOMPARE(resultOf(run, "load"), "1,2;2,4;3,6");
        m_box->sql("DELETE FROM faults");
        m_box->close();
        QCOMPARE(resultOf(m_box->repair(run.summary.id), "load"), "1,2;2,4;3,6");
        QCOMPARE(rowsOut(), "1;2;3;102;104;106");
        m_box->repair(run.summary.id, {{"loop", 2}});
        QCOMPARE(rowsOut(), "1;2;2;3;102;104;104;106");
    }

    void aRetryGoesOnAfterTheStepsThatStand()
    {
        Job job = m_box->stepsJob("SELECT 1 AS n", {{"first", "INSERT INTO out VALUES (1)"},
                                                    {"second", "INSERT INTO out VALUES (2)"},
                                                    {"flaky", "SELECT if(:n < 3, error('down'), 1)"}});
        job.task("first")->commitsAlone = true;
        job.task("flaky")->parameters = {{"n", "{{task.execution_count}}"}};
        job.task("flaky")->retry.maxRetries = 2;
        const RunRecord run = m_box->run(job);
        QCOMPARE(m_box->attempts(run), "3");
        QCOMPARE(m_box->states(run), "success");
        QCOMPARE(rowsOut(), "1;2");
    }

    void aStepWithAnEffectOutsideSeesTheOthersCommitted()
    {
        Job job = m_box->stepsJob("SELECT 7 AS n", {{"load", "INSERT INTO out VALUES (:n)"},
                                                    {"look", "SELECT 1"},
                                                    {"copy", "COPY (SELECT :seen AS seen) TO 'seen.csv'"},
                                                    {"fail", "SELECT error('down')"}});
        Task &look = *job.task("look");
        look.type = &TaskType::notebook();
        look.path = "notebooks/look.py";
        m_box->write(look.path,
                     "dbutils.jobs.taskValues.set('seen', spark.sql('SELECT max(n) FROM out').first()[0])");
        job.task("copy")->parameters = {{"seen", "{{tasks.look.values.seen}}"}};
        QCOMPARE(m_box->stepStates(m_box->run(job)), "success,success,success,failed");
        QCOMPARE(m_box->read("seen.csv"), "seen\n7\n");
    }

    void aTimeoutBelongsToItsStep()
    {
        Job job = m_box->stepsJob("SELECT 1 AS n",
                                  {{"load", "INSERT INTO out VALUES (1)"}, {"slow", endlessIf("true")}});
        job.task("slow")->timeoutSeconds = 1;
        QCOMPARE(m_box->stepStates(m_box->run(job)), "undone,timedout");
        QCOMPARE(rowsOut(), "");
    }

    void belowTheLoopAStepMeansItsCombinedResult()
    {
        m_box->sql("DELETE FROM faults");
        Job job = threeSteps();
        job.tasks << m_box->sqlTask("total", "SELECT sum(twice), len(:words) FROM IDENTIFIER(:loaded)",
                                    {"loop"});
        job.task("total")->parameters = {{"loaded", "{{tasks.load.output.table}}"},
                                         {"words", "{{tasks.loop.output.rows}}"}};
        QCOMPARE(m_box->output(m_box->run(job), "total"), "12,3");
    }

    void aStepUsesOnlyTheStepsBeforeIt()
    {
        Job job = threeSteps();
        job.task("load")->parameters = {{"n", "{{tasks.mark.output.first_row.word}}"}};
        VERIFY_FAILS(m_box->run(job), "A step can use only the steps before it");
        edits::nestTask(job, "mark", "loop", 0);
        QCOMPARE(JobCheck(m_box->workspace(), m_box->workspace().snapshot("job", job)).checkCode(),
                 Problems());
    }

    void oneStepIsSavedAsDatabricksHasIt()
    {
        Job job = threeSteps();
        job.task("loop")->loop.key = {"n"};
        job.task("check")->commitsAlone = true;
        const QString json = jobToJson(job);
        VERIFY_CONTAINS(json, "\"steps\"");
        job = jobFromJson(json);
        QCOMPARE(job.taskKeys().join(' '), "lookup loop load check mark");
        QVERIFY(job.task("check")->commitsAlone);
        QCOMPARE(job.task("loop")->loop.key, QStringList{"n"});
        edits::removeTasks(job, {"load", "mark"});
        QVERIFY(!jobToJson(job).contains("\"steps\""));
        QCOMPARE(jobFromJson(jobToJson(job)).stepsOf("loop").size(), 1);
    }

    void stepsOfInsertsShareTheirCommits()
    {
        m_box->sql("CREATE TABLE keyed (n INT PRIMARY KEY); INSERT INTO keyed VALUES (40)");
        const RunRecord run =
            m_box->run(m_box->stepsJob("SELECT range::INT AS n FROM range(60)",
                                       {{"one", "INSERT INTO out VALUES (:n) RETURNING -n AS minus"},
                                        {"two", "INSERT INTO keyed VALUES (:n)"}}));
        QCOMPARE(run.task("loop")->steps[0].iterations.describe(), "59 succeeded, 1 undone");
        QCOMPARE(m_box->sql("SELECT count(*), count(DISTINCT n), count_if(n = 40) FROM out"), "59,59,0");
        QVERIFY(history().statuses(run.task("loop")->output.id, 10, 1).first().batchSize > 1);
        VERIFY_CONTAINS(resultOf(run, "one"), "39,-39,success,NULL;40,NULL,undone,NULL;41,-41");
    }

    void aRowMayWriteToAnotherCatalog()
    {
        m_box->sql("CREATE CATALOG other; CREATE TABLE other.out (n INT)");
        m_box->run(m_box->stepsJob(
            threeRows, {{"load", "INSERT INTO other.main.out VALUES (:n)"}, {"check", failIfFaulty}}));
        QCOMPARE(m_box->sql("FROM other.main.out"), "1;3");
    }

    void parallelRowsGiveWhatSomeOrderWould()
    {
        const RunRecord run = m_box->run([this] {
            Job job = m_box->stepsJob(
                "SELECT range AS n FROM range(40)",
                {{"read", "SELECT count(*) AS seen FROM out"}, {"write", "INSERT INTO out VALUES (:seen)"}},
                4);
            job.task("write")->parameters = {{"seen", "{{tasks.read.output.first_row.seen}}"}};
            return job;
        }());
        QCOMPARE(run.summary.status.state, State::Success);
        QCOMPARE(m_box->sql("SELECT count(DISTINCT n) FROM out"), "40");
    }

    void rowsWithOneKeyRunOneAfterTheOther()
    {
        Job job = m_box->notebookLoopJob(
            "SELECT range % 2 AS x, range AS place FROM range(6)",
            "import os, time\nos.mkdir('busy' + x)\ntime.sleep(0.1)\nos.rmdir('busy' + x)", 4);
        job.task("loop")->loop.key = {"X"};
        QCOMPARE(m_box->run(job).task("loop")->iterations.describe(), "6 succeeded");
        job.task("loop")->loop.key = {"nosuch"};
        VERIFY_CONTAINS(m_box->run(job).task("loop")->error, "nosuch");
    }

    void aParentGoesOnAtTheStepWhoseChildWasRepaired()
    {
        m_box->save({.parameters = {{"n", "0"}}, .tasks = {m_box->sqlTask("inner", failIfFaulty)}}, "child");
        Job job = threeSteps();
        job.task("check")->type = &TaskType::runJob();
        job.task("check")->path = "child";
        const RunRecord run = m_box->run(job);
        QCOMPARE(m_box->stepStates(run).section(' ', 1, 1), "success,failed,skipped");
        m_box->sql("DELETE FROM faults");
        m_box->repair(m_box->iterations(run)[1].attempt.childRunId);
        QCOMPARE(history().run(run.summary.id).summary.status.state, State::Success);
        QCOMPARE(rowsOut(), "1;2;3;101;102;103");
        QCOMPARE(history().runs("child").size(), 3);
    }

    void tryTakesARowThroughAllStepsAndKeepsNothing()
    {
        Job job = threeSteps();
        job.task("load")->commitsAlone = true;
        m_box->write("queries/mark.sql", "SELECT count(*) + :n FROM out");
        JobPreview preview(m_box->workspace(), m_box->workspace().snapshot("job", job));
        QCOMPARE(rowsText(preview.tryRow("check", 3).last().output.rows()), "4");
        const QList<TriedStep> failed = preview.tryRow("loop", 2);
        QCOMPARE(rowsText(failed[0].output.rows()), "4");
        VERIFY_CONTAINS(failed[1].error->message(), "down 2");
        QCOMPARE(failed[2].state, State::Skipped);
        QCOMPARE(rowsOut(), "");
    }

    void theCommandLineShowsEachStep()
    {
        m_box->save(threeSteps());
        m_box->close();
        const QJsonValue iterations =
            callIn(m_box->folder(), {"run", "job", "--json"}).json()["tasks"][1]["iterations"];
        const QJsonValue failed = iterations[1];
        QCOMPARE(failed["steps"][0]["task_key"], "load");
        QCOMPARE(failed["steps"][0]["state"], "undone");
        VERIFY_CONTAINS(failed["steps"][1]["error"].toString(), "down 2");
        QCOMPARE(iterations[2]["steps"][0]["rows"][0]["twice"], 6);
        QCOMPARE(iterations[2]["steps"][2]["log"], "1 row changed");
        QCOMPARE(iterations[2]["rows"][0]["word"], "ok");
        QCOMPARE(callIn(m_box->folder(), {"results", "1", "load", "--json"}).json()[2]["twice"], 6);
        VERIFY_CONTAINS(callIn(m_box->folder(), {"show", "1"}).out, "Undone");
    }

    void deletingOneRunKeepsTheStepsOfAnother()
    {
        const RunRecord kept = m_box->run(threeSteps());
        m_box->workspace().deleteRuns({m_box->run(threeSteps()).summary.id});
        VERIFY_CONTAINS(resultOf(kept, "load"), "3,6");
        const Attempt load = history().stepsOf({m_box->iterations(kept).first().attempt}, 3).first().first();
        VERIFY_CONTAINS(history().code(load.codeId).text, "RETURNING");
    }
};

ROWCALL_SUITE(StepsTest)

} // namespace rowcall::test

#include "steps_test.moc"
