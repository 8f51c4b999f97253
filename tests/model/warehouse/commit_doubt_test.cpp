#include "tests/support/sandbox.h"
#include "tests/support/servers.h"
#include "tests/support/suite.h"

#include <csignal>

namespace rowcall::test {

class CommitDoubtTest : public QObject
{
    Q_OBJECT

    /// From now on a COMMIT is made, but not answered: it waits for a standby that does not exist.
    void holdBackAnswers(bool holds)
    {
        m_server->sql(holds ? "ALTER SYSTEM SET synchronous_standby_names = 'nobody'"
                            : "ALTER SYSTEM RESET synchronous_standby_names");
        m_server->sql("SELECT pg_reload_conf()");
        QTRY_COMPARE(m_server->sql("SHOW synchronous_standby_names"), holds ? "nobody" : "");
        // The checkpointer is the one that tells the others.
        m_server->sql("CHECKPOINT");
    }

    /// Ends the session that waits for `event`, once there is one.
    void breakConnection(const QString &event)
    {
        QTRY_COMPARE_WITH_TIMEOUT(
            m_server->sql("SELECT count(*) FROM pg_stat_activity WHERE wait_event = '" + event + '\''), "1",
            30'000);
        m_server->sql("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE wait_event = '" + event
                      + '\'');
    }

    StartedRun start(const QString &sql = "INSERT INTO t VALUES (7) RETURNING n")
    {
        m_box->save(on(
            m_id, {.tasks = {m_box->sqlTask("body", sql), m_box->sqlTask("after", "SELECT 1", {"body"})}}));
        return m_box->workspace().engine().start("job");
    }

    /// The connection breaks after the COMMIT, and the server then lets nobody in to ask about it.
    RunRecord runWithUnansweredCommit()
    {
        holdBackAnswers(true);
        const StartedRun started = start();
        if (!QTest::qWaitFor(
                [this] {
                    return m_server->sql("SELECT 1 FROM pg_stat_activity WHERE wait_event = 'SyncRep'")
                           == "1";
                },
                30'000))
            throw Error("No COMMIT is waiting.");
        const QString server = m_server->sql("SELECT split_part(pg_read_file('postmaster.pid'), E'\\n', 1)");
        if (server.toInt() <= 0 || kill(server.toInt(), SIGINT) != 0
            || !QTest::qWaitFor([&] { return stillAlive({server}).isEmpty(); }, 30'000))
            throw Error("The server does not shut down: " + server);
        m_server->stop();
        RunRecord run = m_box->waitFor(started);
        m_server->start();
        holdBackAnswers(false);
        return run;
    }

    std::optional<PostgresServer> m_server;
    std::optional<Sandbox> m_box;
    QString m_id;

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
        m_server->sql("DROP SCHEMA public CASCADE; CREATE SCHEMA public; CREATE TABLE t (n int)");
    }

    void cleanup()
    {
        m_box.reset();
        holdBackAnswers(false);
    }

    void aCommitWhoseAnswerIsLostSucceeds()
    {
        holdBackAnswers(true);
        const StartedRun started = start();
        breakConnection("SyncRep");
        const RunRecord run = m_box->waitFor(started);
        QCOMPARE(taskStates(run), "body=success after=success");
        QCOMPARE(m_box->output(run, "body"), "7");
        QCOMPARE(m_server->sql("TABLE t"), "7");
    }

    void aCommitThatIsCutShortFails()
    {
        m_server->sql("CREATE FUNCTION nap() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM "
                      "pg_sleep(600); RETURN NULL; END';"
                      "CREATE CONSTRAINT TRIGGER nap AFTER INSERT ON t INITIALLY DEFERRED FOR EACH ROW "
                      "EXECUTE FUNCTION nap()");
        const StartedRun started = start();
        breakConnection("PgSleep");
        QCOMPARE(taskStates(m_box->waitFor(started)), "body=failed after=upstream_failed");
        m_server->sql("DROP TRIGGER nap ON t");
        m_box->repair(started.id);
        QCOMPARE(m_server->sql("TABLE t"), "7");
    }

    void aRepairAsksAgainWhenTheServerIsBack()
    {
        const RunRecord open = runWithUnansweredCommit();
        QCOMPARE(taskStates(open), "body=unconfirmed after=upstream_failed");
        // Whoever chooses it does not know yet that it was committed.
        const RunRecord run = m_box->repair(open.summary.id, {{"body"}});
        QCOMPARE(taskStates(run), "body=success after=success");
        QCOMPARE(m_box->output(run, "body"), "7");
        QCOMPARE(m_server->sql("TABLE t"), "7");
    }

    void whatNoServerCanTellRunsOnlyWhenItIsChosen_data()
    {
        QTest::addColumn<RepairChoice::Action>("action");
        QTest::addColumn<QString>("rows");
        QTest::newRow("re-run") << RepairChoice::Rerun << "7;7";
        QTest::newRow("marked") << RepairChoice::MarkWritten << "7";
    }

    void whatNoServerCanTellRunsOnlyWhenItIsChosen()
    {
        QFETCH(const RepairChoice::Action, action);
        const qint64 runId = runWithUnansweredCommit().summary.id;
        // After a crash, the transaction's id may be another's.
        m_server->stop();
        m_server->start();
        const RunRecord open = m_box->repair(runId);
        QCOMPARE(taskStates(open), "body=unconfirmed after=upstream_failed");
        VERIFY_CONTAINS(open.task("body")->error, "may have been written");
        VERIFY_FAILS(m_box->repair(runId, {{.task = "after", .action = RepairChoice::MarkWritten}}),
                     "can be marked as written");
        const RunRecord run = m_box->repair(runId, {{.task = "body", .action = action}});
        QCOMPARE(taskStates(run), "body=success after=success");
        QTEST(m_server->sql("TABLE t"), "rows");
    }

    void aScriptsOwnCommitCannotBeAskedAbout()
    {
        holdBackAnswers(true);
        const StartedRun started = start("BEGIN; INSERT INTO t VALUES (7); COMMIT");
        breakConnection("SyncRep");
        m_box->waitFor(started);
        QCOMPARE(taskStates(m_box->repair(started.id)), "body=unconfirmed after=upstream_failed");
        QCOMPARE(m_server->sql("TABLE t"), "7");
    }

    void aScriptMayChooseItsIsolationLevel()
    {
        const RunRecord run = m_box->waitFor(start("SET TRANSACTION ISOLATION LEVEL SERIALIZABLE; INSERT "
                                                   "INTO t VALUES (7); SHOW transaction_isolation"));
        QCOMPARE(m_box->output(run, "body"), "serializable");
    }
};

ROWCALL_SUITE(CommitDoubtTest)

} // namespace rowcall::test

#include "commit_doubt_test.moc"
