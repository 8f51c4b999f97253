#include "model/history/comparison.h"
#include "model/history/failure_groups.h"
#include "model/table/row_correction.h"
#include "tests/support/sandbox.h"
#include "tests/support/suite.h"

namespace rowcall::test {

class HistoryTest : public QObject
{
    Q_OBJECT

    History &history() { return m_box->workspace().history(); }
    CombinedResult resultOf(const RunRecord &run) { return combinedResult(history(), *run.task("loop")); }
    RowSet rowsOf(const QString &sql)
    {
        return m_box->workspace().warehouse(localWarehouseId).openSession()->query(sql).rows;
    }

    QString groupsOf(const RunRecord &run)
    {
        QStringList lines;
        for (const FailureGroup &group : failureGroups(history(), *run.task("loop")))
            lines << QString::number(group.iterations.size()) + ' ' + group.cause.section(": ", -1);
        return lines.join('|');
    }

    qint64 historyBytes()
    {
        qint64 bytes = 0;
        for (const QFileInfo &file : QDir(m_box->folder() + "/.rowcall").entryInfoList(QDir::Files))
            bytes += file.size();
        return bytes;
    }

    std::optional<Sandbox> m_box;

private slots:
    void init() { m_box.emplace(); }
    void cleanup() { m_box.reset(); }

    void failuresAreGroupedWithoutTheirValues()
    {
        const RunRecord run = m_box->run(m_box->loopJob(
            "FROM VALUES (1, 'x'), (1, 'O''Hara'), (1, 'Ski Resort'), (2, 'Oslo'), (2, 'New York'), (3, "
            "'a'), (3, 'b'), (4, '-1.5'), (4, '20'), (0, '') AS t(kind, v)",
            "SELECT CASE :kind WHEN 1 THEN (:v || '')::INT WHEN 2 THEN error('no price for ' || :v) WHEN 3 "
            "THEN error('not a number') WHEN 4 THEN error('off by ' || (:v::DOUBLE * 3)) END"));
        QCOMPARE(groupsOf(run),
                 "3 Could not convert string … to INT32|2 no price for …|2 not a number|2 off by …");
        m_box->write("queries/body.sql", "SELECT if(:kind = 3, error('still'), 1)");
        QCOMPARE(groupsOf(m_box->repair(run.summary.id)), "2 still");
    }

    void longOutputsComeWholeAndInOrderBesideAnotherLoops()
    {
        const QString body = "SELECT :n * 1000000 + range AS id FROM range(:n % 4 * 30000)";
        Job job = m_box->loopJob("SELECT range AS n FROM range(8)", body, 2);
        for (Task twin : QList{*job.task("loop"), *job.task("body")}) {
            twin.key += "_too";
            twin.parent += twin.isNested() ? "_too" : "";
            job.tasks << twin;
        }
        const QList<IterationRecord> iterations = m_box->iterations(m_box->run(job));
        QCOMPARE(iterations.size(), 8);
        for (const IterationRecord &iteration : iterations)
            QCOMPARE(iteration.rows,
                     rowsOf(QString(body).replace(":n", QString::number(iteration.number - 1))));
    }

    void aLaterTaskReadsTheResultsAsATable()
    {
        Job job = m_box->loopJob("SELECT range AS n FROM range(4)", "SELECT :n * 10 AS n, 1 AS N2");
        job.tasks << m_box->sqlTask("total", "SELECT sum(input_n), sum(n) FROM IDENTIFIER(:results)",
                                    {"loop"});
        job.task("total")->parameters = {{"results", "{{tasks.loop.output.table}}"}};
        const RunRecord run = m_box->run(job);
        QCOMPARE(m_box->output(run, "total"), "6,60");
        QCOMPARE(m_box->output(m_box->repair(run.summary.id, {{"total"}}), "total"), "6,60");
        QCOMPARE(m_box->sql("SELECT table_name FROM duckdb_tables() WHERE database_name = 'workspace'"),
                 "receipts");
        QVERIFY(!m_box->workspace()
                     .warehouse(localWarehouseId)
                     .catalog({})
                     .find({"rowcall_internal", "receipts"}));
    }

    void aFixedInputLasts()
    {
        const RunRecord run =
            m_box->run(m_box->loopJob("FROM VALUES ('1'), ('two') AS t(n)", "SELECT :n::INT + 1 AS next"));
        VERIFY_CONTAINS(rowsText(resultOf(run).rows), "1,2,success,NULL;two,NULL,failed,");
        m_box->repair(run.summary.id, {{"loop", 2, rowsOf("SELECT '2' AS n")}});
        m_box->close();
        const RunRecord again = m_box->repair(run.summary.id, {{"loop", 2}});
        QCOMPARE(m_box->attempts(again), "1 3");
        QCOMPARE(rowsText(resultOf(again).rows), "1,2;2,3");
    }

    void aCorrectionChangesOneRowOrNone()
    {
        m_box->sql("CREATE TABLE t AS FROM VALUES ('a', NULL, 0), ('a', NULL, 0), ('b', 1, 0), ('b', 1, 9) "
                   "AS v(k, n, other)");
        const auto correct = [this](const QString &before, const QString &after) {
            try {
                const bool isFound = correctRow(m_box->workspace().warehouse(localWarehouseId),
                                                {"workspace", "main", "t"}, rowsOf(before), rowsOf(after));
                return QString(isFound ? "" : "no row");
            } catch (const Error &error) {
                return error.message();
            }
        };
        QCOMPARE(correct("SELECT 'a' AS k, NULL::INT AS N", "SELECT 'a' AS k, 5 AS N"), "");
        VERIFY_CONTAINS(correct("SELECT 'b' AS k, 1 AS n", "SELECT 'b' AS k, 2 AS n"),
                        "Several different rows");
        VERIFY_CONTAINS(correct("SELECT 'c' AS k", "SELECT 'd' AS k"), "no row");
        VERIFY_CONTAINS(correct("SELECT 'a' AS k, 1 AS made", "SELECT 'a' AS k, 2 AS made"),
                        "no column made");
        QCOMPARE(m_box->sql("FROM t"), "a,5,0;a,NULL,0;b,1,0;b,1,9");

        const auto redefines = [this](const QString &sql) {
            return m_box->workspace()
                .warehouse(localWarehouseId)
                .openAnalyzer()
                ->redefinesAny(Script(sql), {"k", "n"});
        };
        QVERIFY(!redefines("SELECT *, t.k AS K, n * 2 AS twice FROM t"));
        QVERIFY(redefines("SELECT n * 2 AS n FROM t"));
        QVERIFY(redefines("SELECT other AS n FROM t"));
        QVERIFY(redefines("SELECT * REPLACE (n * 2 AS n) FROM t"));
    }

    void comparisonMatchesByKeyNotByPlace()
    {
        const Comparison comparison =
            compareResults(rowsOf("FROM VALUES ('a', 1.5, 0), (NULL, 2.0, 0), ('twin', 1, 0), ('twin', 2, "
                                  "0), ('gone', 4, 0) AS t(k, n, same)"),
                           rowsOf("FROM VALUES ('new', 7.25, 0), ('twin', 1, 0), (NULL, 3, 0), ('a', 1.50, "
                                  "0) AS t(k, n, same)"),
                           {"k"});
        QCOMPARE(rowsText(comparison.rows),
                 "new,NULL,7.25,NULL,0;NULL,2.00,3.00,0,0;twin,2.00,NULL,0,NULL;gone,4.00,NULL,0,NULL");
        QCOMPARE(comparison.changes,
                 (QList{Comparison::Added, Comparison::Changed, Comparison::Removed, Comparison::Removed}));
        QCOMPARE(comparison.unchanged, 2);
    }

    void deletingGivesTheSpaceBackAndKeepsTheRest()
    {
        const RunRecord kept = m_box->run(
            m_box->notebookLoopJob("SELECT range AS x FROM range(2)",
                                   "display(spark.sql('SELECT 7')); display(spark.sql('SELECT 8'))"));
        m_box->repair(kept.summary.id, {{"loop", 2, rowsOf("SELECT 5::BIGINT AS x")}});
        const RunRecord big = m_box->run(m_box->loopJob(
            "SELECT range AS n FROM range(4)", "SELECT md5((range * 4 + :n)::TEXT) FROM range(100000)"));
        const qint64 before = historyBytes();
        m_box->workspace().deleteRuns({big.summary.id});
        QVERIFY(historyBytes() < before / 3);
        m_box->close();
        QCOMPARE(history().runs().size(), 1);
        QCOMPARE(rowsText(resultOf(history().run(kept.summary.id)).rows), "0,8;5,8");
        const Attempt first = m_box->iterations(kept).first().attempt;
        QCOMPARE(rowsText(history().results().read(first.displays.first().rows, 0, 1)), "7");
        VERIFY_CONTAINS(history().code(first.codeId).text, "display");
    }

    void runsComeInPages()
    {
        const Job job{.tasks = {m_box->sqlTask("one", "SELECT 1")}};
        for (int run = 0; run < 5; ++run)
            m_box->run(job);
        const QList<RunSummary> page = history().runs({.job = "job", .beforeId = 4, .limit = 2});
        QCOMPARE(page.size(), 2);
        QCOMPARE(page.first().id, 3);
        QCOMPARE(history().runs({.beforeId = page.last().id}).size(), 1);
    }

    void aRecordThatCannotBeWrittenFailsOnlyItsOwnRun()
    {
        const Job job{.tasks = {m_box->sqlTask("one", "SELECT 1")}};
        const RunRecord broken = m_box->run(job);
        const RunRecord sound = m_box->run(job);
        history().write([](StateStore &states) {
            states.database().run("CREATE TEMP TRIGGER refusal BEFORE INSERT ON code WHEN new.path = 'bad' "
                                  "BEGIN SELECT raise(ABORT, 'refused'); END");
        });
        const Code good{"good", "text"};
        history().recordCode(broken.summary.id, {"bad", "text"});
        history().recordCode(sound.summary.id, good);
        VERIFY_FAILS(history().flush(broken.summary.id), "refused");
        history().flush(sound.summary.id);
        QCOMPARE(history().code(good.id()).path, "good");
    }

    void aReadDoesNotWaitForAWrite()
    {
        m_box->run({.tasks = {m_box->sqlTask("one", "SELECT 1")}});
        qsizetype seen = 0;
        history().write([&](StateStore &states) {
            states.database().run("DELETE FROM runs");
            seen = history().runs().size();
        });
        QCOMPARE(seen, 1);
    }

    void aChildRunGoesOnlyWithItsParent()
    {
        m_box->save({.tasks = {m_box->sqlTask("inner", "SELECT 1")}}, "child");
        Task call{.key = "call", .type = &TaskType::runJob()};
        call.path = "child";
        m_box->run({.tasks = {call}});
        QVERIFY_THROWS_EXCEPTION(Error, m_box->workspace().deleteRuns({2}));
        m_box->workspace().deleteRuns({1});
        QCOMPARE(history().runs().size(), 0);
    }
};

ROWCALL_SUITE(HistoryTest)

} // namespace rowcall::test

#include "history_test.moc"
