
#include "tests/support/program.h"
#include "tests/support/sandbox.h"
#include "tests/support/suite.h"

#include <csignal>

namespace rowcall::test {

class TwoProcessesTest : public QObject
{
    Q_OBJECT

    Answer call(const QStringList &arguments) { return callIn(m_box->folder(), arguments); }

    QString states()
    {
        const QJsonDocument runs = call({"runs", "--json"}).json();
        return (runs[1]["state"].toString() + ' ' + runs[0]["state"].toString()).trimmed();
    }

    QString socketPath() { return m_box->read(".rowcall/lock"); }

    /// Starts a run that goes on until it is canceled, in a process that holds the workspace.
    void startHolder(QProcess &process)
    {
        launchIn(m_box->folder(), process, {"run", "endless"});
        QTRY_VERIFY_WITH_TIMEOUT(!socketPath().isEmpty(), 20000);
        QTRY_COMPARE(states(), "running");
    }

    std::optional<Sandbox> m_box;

private slots:
    void init()
    {
        m_box.emplace();
        m_box->sql("CREATE TABLE done (n INT)");
        Job endless{.tasks = {m_box->sqlTask("wait", endlessIf("true"))}};
        endless.maxConcurrentRuns = 2;
        m_box->save(endless, "endless");
        m_box->save(m_box->loopJob("SELECT range AS n FROM range(50)", "INSERT INTO done VALUES (:n)"));
        m_box->close();
    }

    void cleanup() { m_box.reset(); }

    void theHolderGivesTheSameAnswers()
    {
        m_box->write("sub/in.csv", "a\n1\n");
        m_box->write("sub/q.sql", "SELECT 1;\nSELECT nope");
        const auto answers = [this] {
            QStringList all;
            for (const QStringList &arguments :
                 QList<QStringList>{{"sql", "SELECT range, md5(range::TEXT) FROM range(200000)", "--json"},
                                    {"sql", "--file", "q.sql"},
                                    {"run", "jbo"},
                                    {"check", "job"},
                                    {"import", "in.csv", "--table", "t"}}) {
                const Answer answer = callIn(m_box->folder() + "/sub", arguments + QStringList{"-w", ".."});
                all << QString::number(answer.status) + answer.out + '|' + answer.err;
            }
            return all;
        };
        const QStringList alone = answers();
        QProcess holder;
        startHolder(holder);
        QCOMPARE(QFile::permissions(socketPath())
                     & (QFile::ReadGroup | QFile::WriteGroup | QFile::ReadOther | QFile::WriteOther),
                 QFile::Permissions());
        QCOMPARE(answers(), alone);
        holder.terminate();
        QCOMPARE(finish(holder).status, 1);
        QCOMPARE(m_box->sql("FROM t"), "1;1");
    }

    void commandsAtOnceAllSucceed()
    {
        std::array<QProcess, 6> processes;
        for (QProcess &process : processes)
            launchIn(m_box->folder(), process, {"run", "job"});
        for (QProcess &process : processes)
            QCOMPARE(finish(process).status, 0);
        QCOMPARE(m_box->sql("SELECT count(*) FROM done"), "300");
    }

    void stoppingAGuestCancelsOnlyItsRun_data()
    {
        QTest::addColumn<int>("signal");
        QTest::newRow("Ctrl+C") << SIGINT;
        QTest::newRow("kill") << SIGKILL;
    }

    void stoppingAGuestCancelsOnlyItsRun()
    {
        QFETCH(const int, signal);
        QProcess holder;
        QProcess guest;
        startHolder(holder);
        launchIn(m_box->folder(), guest, {"run", "endless"});
        QTRY_COMPARE(states(), "running running");
        kill(pid_t(guest.processId()), signal);
        QCOMPARE(finish(guest).out.contains("Canceled"), signal == SIGINT);
        QTRY_COMPARE(states(), "running canceled");
        holder.terminate();
        finish(holder);
    }

    void aKilledHolderBlocksNobody()
    {
        QProcess holder;
        QProcess guest;
        startHolder(holder);
        launchIn(m_box->folder(), guest, {"run", "endless"});
        QTRY_COMPARE(states(), "running running");
        holder.kill();
        finish(holder);
        const Answer answer = finish(guest);
        QCOMPARE(answer.status, 1);
        VERIFY_CONTAINS(answer.err, "has ended");
        QCOMPARE(states(), "interrupted interrupted");
    }
};

ROWCALL_SUITE(TwoProcessesTest)

} // namespace rowcall::test

#include "two_processes_test.moc"
