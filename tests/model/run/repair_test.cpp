#include "model/job/condition.h"
#include "tests/support/sandbox.h"
#include "tests/support/suite.h"

namespace rowcall::test {

class RepairTest : public QObject
{
    Q_OBJECT

    std::optional<Sandbox> m_box;
    Job m_job;
    qint64 m_runId = 0;

private slots:
    /// Oslo, Rome and Riga, of which the last two fail.
    void init()
    {
        m_box.emplace();
        m_box->sql("CREATE TABLE work AS FROM VALUES ('Oslo'), ('Rome'), ('Riga') AS t(city);"
                   "CREATE TABLE broken AS FROM VALUES ('Rome'), ('Riga') AS t(city); CREATE TABLE done "
                   "(what TEXT)");
        m_job = m_box->loopJob(
            "FROM work",
            "INSERT INTO done VALUES (:city); SELECT error('down') FROM broken WHERE city = :city");
        m_job.tasks << m_box->sqlTask("report", "INSERT INTO done VALUES ('report')", {"loop"})
                    << m_box->sqlTask("aside", "SELECT 1");
        const RunRecord run = m_box->run(m_job);
        QCOMPARE(taskStates(run), "lookup=success loop=failed report=upstream_failed aside=success");
        m_runId = run.summary.id;
        m_box->close();
        m_box->sql("DELETE FROM broken");
    }

    void cleanup() { m_box.reset(); }

    void runsOnlyWhatFailedWithTheSavedInputs()
    {
        m_box->sql("INSERT OVERWRITE work VALUES ('Bern'), ('Oslo'), ('Rome')");
        const RunRecord run = m_box->repair(m_runId);
        QCOMPARE(run.summary.status.state, State::Success);
        QCOMPARE(m_box->attempts(run), "1 2 2");
        QCOMPARE(m_box->sql("FROM done"), "Oslo;Rome;Riga;report");
        QCOMPARE(run.task("lookup")->status.attempts + run.task("aside")->status.attempts, 2);
        QVERIFY(!m_box->workspace().engine().repair(m_runId));
    }

    void runsOneChosenIteration()
    {
        RunRecord run = m_box->repair(m_runId, {{"loop", 3}});
        QCOMPARE(m_box->states(run), "success failed success");
        QCOMPARE(run.summary.status.state, State::Failed);
        run = m_box->repair(m_runId, {{"body", 2}});
        QCOMPARE(run.summary.status.state, State::Success);
        run = m_box->repair(m_runId, {{"loop", 1}});
        QCOMPARE(m_box->sql("FROM done"), "Oslo;Riga;Rome;report;Oslo;report");
        QCOMPARE(run.task("loop")->iterations.describe(), "3 succeeded");
    }

    void aLookupThatRunsAgainGivesNewInputs()
    {
        m_box->sql("INSERT OVERWRITE work VALUES ('Bern')");
        const RunRecord run = m_box->repair(m_runId, {{"lookup"}});
        QCOMPARE(m_box->states(run), "success");
        QCOMPARE(m_box->sql("FROM done"), "Oslo;Bern;report");
    }

    void usesTodaysCodeAndKeepsEachAttempts()
    {
        m_box->write("queries/renamed.sql", "SELECT upper(:town)");
        m_job.task("body")->path = "queries/renamed.sql";
        m_job.task("body")->parameters = {{"town", "{{input.city}}"}};
        m_box->save(m_job);
        const RunRecord run = m_box->repair(m_runId);
        QCOMPARE(m_box->outputs(run), " | ROME | RIGA");

        History &history = m_box->workspace().history();
        const QList<Attempt> attempts = history.attempts({run.task("loop")->output.id, 2});
        QCOMPARE(attempts.size(), 2);
        VERIFY_CONTAINS(attempts[0].error, "down");
        VERIFY_CONTAINS(history.code(attempts[0].codeId).text, "FROM broken");
        QCOMPARE(attempts[0].parameters, R"({"city":"Rome"})");
        QCOMPARE(history.code(attempts[1].codeId).text, "SELECT upper(:town)");
    }

    void aBranchThatWasNotTakenStaysExcludedAfterARename()
    {
        Task branch = m_box->sqlTask("branch", "SELECT 1", {"check"});
        branch.outcomes = {{"check", true}};
        Job job{.tasks = {m_box->sqlTask("first", "SELECT error('not yet')"),
                          {.key = "check",
                           .type = &TaskType::condition(),
                           .dependsOn = {"first"},
                           .settings = Condition{"1", "EQUAL_TO", "2"}.toSettings()},
                          branch}};
        const RunRecord run = m_box->run(job);
        m_box->write("queries/first.sql", "SELECT 1");
        job.task("check")->key = "renamed";
        job.task("branch")->dependsOn = {"renamed"};
        job.task("branch")->outcomes = {{"renamed", true}};
        m_box->save(job);
        QCOMPARE(taskStates(m_box->repair(run.summary.id)), "first=success check=success branch=excluded");
    }

    void refusesChoicesThatTheRunLacks()
    {
        VERIFY_FAILS(m_box->repair(99), "There is no run 99.");
        VERIFY_FAILS(m_box->repair(m_runId, {{"lop"}}), "Did you mean loop?");
        VERIFY_FAILS(m_box->repair(m_runId, {{"loop", 4}}), "no iteration 4");
        VERIFY_FAILS(m_box->repair(m_runId, {{"aside", 1}}), "not a For each");
        QCOMPARE(m_box->workspace().history().run(m_runId).summary.status.attempts, 1);
    }
};

ROWCALL_SUITE(RepairTest)

} // namespace rowcall::test

#include "repair_test.moc"
