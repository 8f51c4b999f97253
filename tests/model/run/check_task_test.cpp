#include "model/history/failure_groups.h"
#include "model/job/check_type.h"
#include "model/job/job_json.h"
#include "tests/support/sandbox.h"
#include "tests/support/suite.h"

namespace rowcall::test {

class CheckTaskTest : public QObject
{
    Q_OBJECT

    static Task checkOf(Task task, const QString &message = {})
    {
        task.type = &checkType();
        task.settings.setText("message", message);
        return task;
    }

private slots:
    void rowsFailTheCheckAndUndoTheLoad()
    {
        Sandbox box;
        box.sql("CREATE TABLE prices (shop INT, price INT)");
        Job job =
            box.stepsJob("SELECT range::INT AS shop FROM range(20)",
                         {{"load", "INSERT INTO prices VALUES (:shop, 2 - :shop % 10 // 3 * 2), (:shop, 5)"},
                          {"check", "SELECT price FROM prices WHERE shop = :shop AND price < -2"}});
        *job.task("check") = checkOf(*job.task("check"), "Shop {{input.shop}} has prices below zero.");
        const RunRecord run = box.run(job);
        QCOMPARE(box.stepStates(run).section(' ', 8, 9), "success,success undone,failed");
        QCOMPARE(box.outputs(run).section(" | ", 9, 9),
                 "-4Shop 9 has prices below zero.\nThe check found 1 row.");
        QCOMPARE(box.sql("SELECT count(DISTINCT shop) FROM prices"), "18");
        QCOMPARE(failureGroups(box.workspace().history(), *run.task("loop")).size(), 1);
    }

    void itStandsAloneAndInAJobFile()
    {
        Sandbox box;
        box.write("queries/bad.sql", "FROM range(:count)");
        const Job job = jobFromJson(R"({"parameters": [{"name": "count", "default": "0"}],
            "tasks": [{"task_key": "check", "check_task": {"file": {"path": "queries/bad.sql"}}}]})");
        QCOMPARE(box.run(job).summary.status.state, State::Success);
        QCOMPARE(box.output(box.run(job, {{"count", Value::text("2")}}), "check"),
                 "0;1The check found 2 rows.");
    }

    void oneThatWritesOrCannotFailIsRefused()
    {
        Sandbox box;
        box.sql("CREATE TABLE t AS SELECT 1 AS n");
        VERIFY_CONTAINS(
            box.output(box.run({.tasks = {checkOf(box.sqlTask("check", "DELETE FROM t RETURNING n"))}}),
                       "check"),
            "only reads");
        QCOMPARE(box.sql("FROM t"), "1");
        VERIFY_CONTAINS(
            box.output(box.run({.tasks = {checkOf(box.sqlTask("check", "FROM t; FROM t WHERE false"))}}),
                       "check"),
            "one query");
        VERIFY_CONTAINS(
            box.output(box.run({.tasks = {checkOf(box.sqlTask("check", "CREATE TEMP TABLE bad AS FROM t"))}}),
                       "check"),
            "could never fail");
    }
};

ROWCALL_SUITE(CheckTaskTest)

} // namespace rowcall::test

#include "check_task_test.moc"
