
#include "tests/support/program.h"
#include "tests/support/sandbox.h"
#include "tests/support/suite.h"

#include <QElapsedTimer>
#include <QRandomGenerator>

namespace rowcall::test {

class CrashTest : public QObject
{
    Q_OBJECT

private slots:
    void everyRowIsWrittenOnceWheneverTheProgramIsKilled()
    {
        Sandbox box;
        box.sql("CREATE CATALOG other; CREATE TABLE done (run INT, n INT); CREATE TABLE other.done (run INT, "
                "n INT)");
        // The loop writes to two catalogs by turns, and a plain task writes after it.
        Job job = box.loopJob(
            "SELECT range AS n, if(range % 20 < 10, 'workspace', 'other') AS place FROM range(120)",
            "INSERT INTO IDENTIFIER(:place || '.main.done') VALUES (:run, :n)", 2);

        job.tasks << box.sqlTask("last", "INSERT INTO done VALUES (:run, -1)", {"loop"});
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
        box.save(job);
        box.close();
        QElapsedTimer wholeRun;
        wholeRun.start();
        QCOMPARE(callIn(box.folder(), {"run", "job"}).err, "");
        const int duration = int(wholeRun.elapsed());

        QRandomGenerator random(6);
        const auto killSoon = [&](const QStringList &arguments) {
            QProcess process;
            launchIn(box.folder(), process, arguments);
            process.waitForFinished(random.bounded(duration));
            process.kill();
            finish(process);
        };
        int interrupted = 0;
        int recovered = 0;
        for (int round = 0; round < 50; ++round) {
            killSoon({"run", "job"});
            const QJsonValue latest = callIn(box.folder(), {"runs", "--json"}).json()[0];
            const QString id = QString::number(latest["run_id"].toInt());
            VERIFY_CONTAINS(latest["state"].toString(), QRegularExpression("^(interrupted|success)$"));
            interrupted += latest["state"] == "interrupted" ? 1 : 0;
            if (round % 3 == 0)
                killSoon({"repair", id});
            const Answer repaired = callIn(box.folder(), {"repair", id, "--json"});
            QVERIFY2(repaired.status == 0, qPrintable(repaired.err + repaired.out.left(600)));
            recovered += int(repaired.out.count("Its writes were committed"));
        }
        QVERIFY(interrupted > 0);
        QVERIFY(recovered > 0);
        const QList<RunSummary> runs = box.workspace().history().runs();
        QCOMPARE(box.sql("SELECT run, n FROM (FROM done UNION ALL FROM other.main.done) GROUP BY ALL HAVING "
                         "count(*) > 1 ORDER BY ALL"),
                 "");
        QCOMPARE(box.sql("SELECT count(*) FROM (FROM done UNION ALL FROM other.main.done)"),
                 QString::number(runs.size() * 1121));
        for (const RunSummary &run : runs)
            QCOMPARE(box.workspace().history().run(run.id).task("loop")->iterations.describe(),
                     "120 succeeded");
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
