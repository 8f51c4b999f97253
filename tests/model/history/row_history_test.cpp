#include "model/history/row_history.h"
#include "model/job/job_edits.h"
#include "tests/support/sandbox.h"
#include "tests/support/suite.h"

namespace rowcall::test {

class RowHistoryTest : public QObject
{
    Q_OBJECT

    RowHistory historyOf(const Job &job, const TextRow &row, qint64 beforeId = 0,
                         const QString &loop = "loop")
    {
        return readRowHistory(m_box->workspace().history(), {"job", *job.task(loop), {"id", "size"}, row},
                              beforeId);
    }

    /// "run:iteration" for each.
    static QString placesIn(const RowHistory &history)
    {
        QStringList places;
        for (const RowRun &run : history.runs)
            places << QString("%1:%2").arg(run.run.id).arg(run.iteration);
        return places.join(' ');
    }

    Job keyedJob(const QString &lookup)
    {
        Job job = m_box->loopJob(lookup, "SELECT :size AS n");
        job.task("loop")->loop.key = {"id"};
        return job;
    }

    std::optional<Sandbox> m_box;

private slots:
    void init() { m_box.emplace(); }

    void findsARowWhereverItStands()
    {
        m_box->run(keyedJob("SELECT range AS id, 1 AS size FROM range(1500)"));
        m_box->run(keyedJob("SELECT 0 AS id, 1 AS size"));
        const Job job = keyedJob("SELECT range AS id, 2 AS size FROM range(1500) ORDER BY 1 DESC");
        m_box->run(job);
        const RowHistory history = historyOf(job, {"7", "3"});
        QCOMPARE(placesIn(history), "3:1493 1:8");
        QCOMPARE(describeRowChanges(history.runs, 0), QStringList{"size 1 → 2"});
    }

    void needsAllValuesWithoutAKey()
    {
        const Job job = m_box->loopJob("SELECT 1 AS id, 5 AS size", "SELECT error('no ' || :size)");
        m_box->run(job);
        QCOMPARE(placesIn(historyOf(job, {"1", "6"})), "");
        VERIFY_CONTAINS(historyOf(job, {"1", "5"}).runs.at(0).output, "no 5");
    }

    void goesOnWhereItStopped()
    {
        const Job job = keyedJob("SELECT 1 AS id, 5 AS size");
        for (int count = 0; count < 22; ++count)
            m_box->run(job);
        const RowHistory latest = historyOf(job, {"1", "5"});
        QCOMPARE(latest.runs.last().run.id, 3);
        const RowHistory older = historyOf(job, {"1", "5"}, latest.olderThanId);
        QCOMPARE(placesIn(older), "2:1 1:1");
        QCOMPARE(older.olderThanId, 0);
    }

    void followsARenamedLoop()
    {
        Job job = keyedJob("SELECT 1 AS id, 5 AS size");
        job.task("loop")->loop.onlyChanged = true;
        m_box->run(job);
        edits::renameTask(job, "loop", "each");
        m_box->run(job);
        const RowHistory history = historyOf(job, {"1", "5"}, 0, "each");
        QCOMPARE(placesIn(history), "2:1 1:1");
        QCOMPARE(history.runs.last().loopKey, "loop");
    }
};

ROWCALL_SUITE(RowHistoryTest)

} // namespace rowcall::test

#include "row_history_test.moc"
