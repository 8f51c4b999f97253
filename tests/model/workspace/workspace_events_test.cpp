#include "model/workspace/item_files.h"
#include "tests/support/sandbox.h"
#include "tests/support/suite.h"

namespace rowcall::test {

class WorkspaceEventsTest : public QObject
{
    Q_OBJECT

    /// What `work` announces: the tables, * for any, and + for the catalog.
    static QString announcedBy(Sandbox &box, const std::function<void()> &work)
    {
        std::mutex mutex;
        QStringList heard;
        const QObject listening;
        connect(
            &box.workspace().events(), &WorkspaceEvents::tablesChanged, &listening,
            [&](const QString &, const TableChanges &changes) {
                QStringList tables = changes.tables.values();
                tables.sort();
                const std::lock_guard lock(mutex);
                heard << (changes.mayBeAnyTable ? "*" : tables.join(','))
                             + (changes.changesCatalog ? "+" : "");
            },
            Qt::DirectConnection);
        work();
        return heard.join(' ');
    }

private slots:
    void statementsAnnounceWhatTheyWrite()
    {
        Sandbox box;
        const QList<std::pair<QString, QString>> cases{
            {"CREATE TABLE a (n INT); CREATE TABLE \"B b\" (n INT)", "a,b b+"},
            {"INSERT INTO main.a FROM \"B b\"", "a"},
            {"UPDATE IDENTIFIER('a') SET n = 1", "a"},
            {"FROM a; CREATE TEMP TABLE t AS FROM a; SET VARIABLE x = 1", ""},
            {"ALTER TABLE a RENAME TO c", "*+"},
        };
        for (const auto &pair : cases)
            QCOMPARE(announcedBy(box, [&] { box.sql(pair.first); }), pair.second);
    }

    void aTransactionIsAnnouncedWhenItEnds()
    {
        Sandbox box;
        box.sql("CREATE TABLE a (n INT)");
        const std::unique_ptr<Session> session = box.workspace().warehouse(localWarehouseId).openSession();
        QCOMPARE(announcedBy(box, [&] { session->query("BEGIN; INSERT INTO a VALUES (1)"); }), "");
        QCOMPARE(announcedBy(box, [&] { session->query("COMMIT"); }), "a");
    }

    void aLoopAnnouncesOnceForAllItsRows()
    {
        Sandbox box;
        box.sql("CREATE TABLE a (n INT); CREATE TABLE b (n INT)");
        const Job job = box.loopJob("SELECT range AS n FROM range(5)", "DELETE FROM a WHERE n = :n");
        QCOMPARE(announcedBy(box, [&] { box.run(job); }), "a");
    }

    void runsAndTasksFollowARenamedJob()
    {
        Sandbox box;
        Job job = box.loopJob("SELECT 1 AS n", "SELECT :n");
        box.run(job);
        QVERIFY_THROWS_EXCEPTION(Error,
                                 Renaming(box.workspace(), {Item::Query, "queries/body.sql"}, "lookup"));

        const Renaming renaming(box.workspace(), {Item::Job, "job"}, "Month end");
        renaming.moveFile();
        renaming.moveRuns();
        QCOMPARE(box.workspace().jobKeys(), QStringList{"month_end"});
        QCOMPARE(box.workspace().history().runs("month_end").size(), 1);
        renaming.applyTo("month_end", job);
        QCOMPARE(job.name, "Month end");
        Job caller{.name = "Caller", .tasks = {{.key = "call", .type = &TaskType::runJob(), .path = "job"}}};
        renaming.applyTo("caller", caller);
        QCOMPARE(caller.name + ' ' + caller.tasks.first().path, "Caller month_end");
    }
};

ROWCALL_SUITE(WorkspaceEventsTest)

} // namespace rowcall::test

#include "workspace_events_test.moc"
