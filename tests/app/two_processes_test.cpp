
#include "tests/support/foreign_locale.h"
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

    void writesThatComeAtOnceAllSucceed()
    {
        m_box->sql("CREATE TABLE counter AS SELECT 0 AS n FROM range(200000)");
        m_box->close();
        QProcess holder;
        startHolder(holder);
        std::array<QProcess, 16> writers;
        const QString update = "UPDATE counter SET n = n + 1";
        const QStringList scripts{update, "BEGIN;" + update + ";COMMIT",
                                  "INSERT INTO done VALUES (1);" + update, update};
        for (qsizetype index = 0; QProcess & writer : writers)
            launchIn(m_box->folder(), writer, {"sql", scripts[index++ % scripts.size()]});
        QStringList failures;
        for (QProcess &writer : writers) {
            if (const Answer answer = finish(writer); answer.status != 0)
                failures << answer.err;
        }
        holder.terminate();
        finish(holder);
        QCOMPARE(failures, QStringList());
        QCOMPARE(m_box->sql("SELECT min(n), max(n), (SELECT count(*) FROM done) FROM counter"), "16,16,4");
    }

    void theWorkspaceIsFreeWhileOutputWaits_data()
    {
        QTest::addColumn<QStringList>("arguments");
        QTest::addColumn<bool>("isForwarded");
        QTest::newRow("show") << QStringList{"show", "1", "--json"} << false;
        QTest::newRow("results") << QStringList{"results", "1", "loop"} << false;
        QTest::newRow("sql") << QStringList{"sql", "SELECT md5(range::TEXT) FROM range(200000)"} << false;
        QTest::newRow("forwarded") << QStringList{"show", "1", "--json"} << true;
    }

    void theWorkspaceIsFreeWhileOutputWaits()
    {
        QFETCH(QStringList, arguments);
        QFETCH(bool, isForwarded);
        m_box->run(m_box->loopJob("SELECT range AS n FROM range(60)", "SELECT repeat(:n::TEXT, 60000)"));
        m_box->close();
        const QString expected = call(arguments).out;
        QVERIFY(expected.size() > 6'000'000);
        QProcess holder;
        if (isForwarded) {
            launchIn(m_box->folder(), holder, {"sql", endlessIf("true")});
            QTRY_VERIFY_WITH_TIMEOUT(!socketPath().isEmpty(), 20000);
        }

        // Like a pager, it takes the first bytes and then waits for a key.
        QProcess pager;
        const QString pipeline = R"(exec 3<&0; "$@" | { dd bs=1 count=1 status=none; read key <&3; cat; })";
        launchIn(m_box->folder(), pager, QStringList{"-c", pipeline, "sh", ROWCALL_PROGRAM} + arguments,
                 "/bin/sh");
        QVERIFY(pager.waitForReadyRead());
        holder.terminate();
        QTRY_COMPARE_WITH_TIMEOUT(errorOf([this] { m_box->workspace(); }), "(no error)", 20000);
        pager.write("\n");
        QCOMPARE(finish(pager).out, expected);
        holder.waitForFinished();
    }

    void aHolderInTheFormerZoneTakesNoCommands()
    {
        QProcess holder;
        startHolder(holder);
        useTimeZone(m_box->folder(), "Asia/Tokyo");
        const QStringList question{"sql", "SELECT current_setting('TimeZone')"};
        VERIFY_CONTAINS(call(question).err, "The time zone in rowcall.json has changed");
        holder.terminate();
        finish(holder);
        VERIFY_CONTAINS(call(question).out, "Asia/Tokyo");
    }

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
