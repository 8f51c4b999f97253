#include "model/job/condition.h"
#include "model/job/graph.h"
#include "model/starters/templates.h"
#include "tests/support/sandbox.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>

namespace rowcall::test {

class JobLogicTest : public QObject
{
    Q_OBJECT

    Job branchingJob(const Condition &condition)
    {
        Job job{.tasks = {{.key = "if", .type = &TaskType::condition(), .settings = condition.toSettings()},
                          m_box->sqlTask("yes", "SELECT 1", {"if"}),
                          m_box->sqlTask("no", "SELECT 1", {"if"}),
                          m_box->sqlTask("join", "SELECT 1", {"yes", "no"})}};
        job.task("yes")->outcomes["if"] = true;
        job.task("no")->outcomes["if"] = false;
        return job;
    }

    static Task callOf(const QString &job, const Parameters &parameters = {})
    {
        return {.key = "call", .type = &TaskType::runJob(), .path = job, .parameters = parameters};
    }

    /// What semantics.md says of a task, written out again from its table.
    static State expectedState(const Task &task, const RunRecord &run, bool fails)
    {
        qsizetype good = 0;
        qsizetype bad = 0;
        qsizetype excluded = 0;
        for (const QString &dependency : task.dependsOn) {
            const State state = run.task(dependency)->status.state;
            ++(state == State::Failed || state == State::UpstreamFailed ? bad : good);
            excluded += state == State::Excluded ? 1 : 0;
        }
        const qsizetype all = task.dependsOn.size();
        const std::array runs{good == all, good > 0, bad == 0, true, bad > 0, bad == all};
        if (all > 0 && excluded == all)
            return State::Excluded;
        if (all > 0 && !runs.at(size_t(task.runIf)))
            return task.runIf >= RunIf::AtLeastOneFailed ? State::Excluded : State::UpstreamFailed;
        return fails ? State::Failed : State::Success;
    }

    Job randomJob(QRandomGenerator &random)
    {
        Job job;
        for (int number = 0; number < 9; ++number) {
            Task task = m_box->sqlTask("t", "SELECT error('broken') FROM broken WHERE task = :me");
            task.key += QString::number(number);
            task.parameters = {{"me", "{{task.name}}"}};
            task.runIf = random.bounded(2) == 0 ? RunIf::AllSuccess : RunIf(random.bounded(6));
            for (const QString &earlier : job.taskKeys()) {
                if (random.bounded(4) == 0)
                    task.dependsOn << earlier;
            }
            job.tasks << task;
        }
        return job;
    }

    QStringList breakSome(const Job &job, QRandomGenerator &random)
    {
        QStringList broken = job.taskKeys();
        broken.removeIf([&random](const QString &) { return random.bounded(4) != 0; });
        m_box->sql("CREATE OR REPLACE TABLE broken AS SELECT unnest(string_split('" + broken.join(' ')
                   + "', ' ')) AS task");
        return broken;
    }

    std::optional<Sandbox> m_box;

private slots:
    void init() { m_box.emplace(); }
    void cleanup() { m_box.reset(); }

    void conditionsCompare_data()
    {
        QTest::addColumn<QString>("condition");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char *condition, const char *expected) {
            QTest::newRow(condition) << condition << expected;
        };
        const char *yes = "if=success yes=success no=excluded join=success";
        const char *no = "if=success yes=excluded no=success join=success";
        row("1 EQUAL_TO 1", yes);
        row("1.0 EQUAL_TO 1", no);
        row("a NOT_EQUAL A", yes);
        row("10 GREATER_THAN 9", yes);
        row("9007199254740993 GREATER_THAN 9007199254740992", yes);
        row("1.0 GREATER_THAN_OR_EQUAL 1", yes);
        row("1 LESS_THAN 1", no);
        row("-0.5 LESS_THAN_OR_EQUAL {{job.repair_count}}", yes);
        row("many LESS_THAN 1", "if=failed yes=upstream_failed no=upstream_failed join=upstream_failed");
    }

    void conditionsCompare()
    {
        QFETCH(const QString, condition);
        const QStringList parts = condition.split(' ');
        QTEST(taskStates(m_box->run(branchingJob({parts[0], parts[1], parts[2]}))), "expected");
    }

    void aRepairKeepsTheBranchThatWasTaken()
    {
        Job job = branchingJob({"{{job.repair_count}}", "EQUAL_TO", "0"});
        m_box->write("queries/yes.sql", "FROM missing");
        job.task("no")->dependsOn << "yes";
        const qint64 id = m_box->run(job).summary.id;
        m_box->close();
        m_box->write("queries/yes.sql", "SELECT 1");
        QCOMPARE(taskStates(m_box->repair(id)), "if=success yes=success no=excluded join=success");
        QCOMPARE(taskStates(m_box->repair(id, {{"if"}})), "if=success yes=excluded no=success join=success");
    }

    void aLoopOfChildRunsIsRepairedInside()
    {
        m_box->sql("CREATE TABLE done (what TEXT); CREATE TABLE broken AS SELECT DATE '2027-01-02' AS day");
        m_box->save(
            {.parameters = {{"day", ""}, {"mark", "child"}},
             .tasks = {m_box->sqlTask("first", "INSERT INTO done VALUES (:mark || ' ' || typeof(:day))"),
                       m_box->sqlTask("second", "SELECT error('down') FROM broken WHERE day = :day",
                                      {"first"})}},
            "child");
        Job job = m_box->loopJob("SELECT DATE '2027-01-01' + range::INT AS day FROM range(3)", "SELECT 1", 3);
        job.parameters = {{"mark", "parent"}, {"unused", ""}};
        *job.task("body") = callOf("child", {{"day", "{{input.day}}"}});
        job.task("call")->parent = "loop";
        const RunRecord failed = m_box->run(job);
        QCOMPARE(m_box->states(failed), "success failed success");

        m_box->sql("DELETE FROM broken");
        const RunRecord run = m_box->repair(failed.summary.id);
        QCOMPARE(run.summary.status.state, State::Success);
        QCOMPARE(m_box->sql("SELECT what, count(*) FROM done GROUP BY ALL"), "parent DATE,3");
        const RunRecord child =
            m_box->workspace().history().run(m_box->iterations(run)[1].attempt.childRunId);
        QCOMPARE(child.summary.parentId, run.summary.id);
        QCOMPARE(child.task("second")->status.attempts, 2);
    }

    void aLoopsChildRunsOverlapAndEndWithIt()
    {
        m_box->save({.tasks = {m_box->sqlTask("wait", endlessIf("true"))}}, "child");
        Job job = m_box->loopJob("FROM range(3)", "SELECT 1", 2);
        *job.task("body") = callOf("child");
        job.task("call")->parent = "loop";
        m_box->save(job);
        const StartedRun started = m_box->workspace().engine().start("job");
        const auto childStates = [this] {
            QStringList states;
            for (const RunSummary &run : m_box->workspace().history().runs("child"))
                states << stateName(run.status.state);
            return states.join(' ');
        };
        QTRY_COMPARE(childStates(), "running running");
        m_box->workspace().engine().cancel(started.id);
        QCOMPARE(m_box->states(m_box->waitFor(started)), "canceled canceled skipped");
        QCOMPARE(childStates(), "canceled canceled");
    }

    void refusesCyclesAndTooDeepChains()
    {
        m_box->save({.tasks = {callOf("job")}}, "other");
        VERIFY_FAILS(m_box->run({.tasks = {callOf("other")}}), "cycle: job → other → job");
        VERIFY_FAILS(m_box->run({.tasks = {callOf("gone")}}), "There is no job gone");
        m_box->save({.tasks = {m_box->sqlTask("work", "SELECT 1")}}, "level0");
        for (int level = 1; level <= 10; ++level)
            m_box->save({.tasks = {callOf("level" + QString::number(level - 1))}},
                        "level" + QString::number(level));
        QCOMPARE(m_box->run({.tasks = {callOf("level9")}}).summary.status.state, State::Success);
        VERIFY_FAILS(m_box->run({.tasks = {callOf("level10")}}), "11 levels deep; the limit is 10");
        VERIFY_FAILS(m_box->run({.tasks = {callOf("level0", {{"x", "1"}})}}), "has no parameter x");
    }

    void aRetryWaitsItsInterval()
    {
        Job job{.tasks = {m_box->sqlTask("a", "SELECT error('no')")}};
        job.task("a")->retry = {.maxRetries = 1, .minIntervalMillis = 200};
        const QList<Attempt> attempts =
            m_box->workspace().history().attempts({m_box->run(job).task("a")->id});
        QCOMPARE(attempts.size(), 2);
        QVERIFY(attempts[1].status.start - attempts[0].status.start >= 199000);
    }

    void everyTemplateRuns()
    {
        const QList<JobTemplate> templates = jobTemplates();
        QCOMPARE(templates.size(), 7);
        for (const auto &[key, title] : templates) {
            const RunRecord run = m_box->waitFor(
                m_box->workspace().engine().start(createFromTemplate(m_box->workspace(), key)));
            QVERIFY2(run.summary.status.state == State::Success
                         && run.tasks.last().iterations[State::Success] > 1,
                     qPrintable(key + ' ' + taskStates(run)));
        }
        QCOMPARE(
            m_box->sql(
                "SELECT count(*), (SELECT count(*) FROM imported.properties) FROM reports.daily_listings"),
            "14,18163");
    }

    void randomGraphsRunAndRepairAsDocumented()
    {
        QRandomGenerator random(10);
        for (int round = 0; round < 40; ++round) {
            const Job job = randomJob(random);
            const Graph graph(job);
            RunRecord before;
            for (int repairs = 0; repairs < 3 && before.summary.status.state != State::Success; ++repairs) {
                const QStringList broken = breakSome(job, random);
                const QString chosen =
                    random.bounded(3) == 0 ? job.tasks[random.bounded(job.tasks.size())].key : QString();
                const RunRecord run =
                    repairs == 0
                        ? m_box->run(job)
                        : m_box->repair(before.summary.id, chosen.isEmpty() ? QList<RepairChoice>()
                                                                            : QList<RepairChoice>{{chosen}});
                const auto statusBefore = [&](const QString &key) {
                    return repairs == 0 ? Status() : before.task(key)->status;
                };
                const auto isAsked = [&](const QString &key) {
                    return repairs == 0
                           || (chosen.isEmpty() ? isFailure(statusBefore(key).state) : key == chosen);
                };
                const auto hasChanged = [&](const QString &key) {
                    return run.task(key)->status.attempts != statusBefore(key).attempts
                           || run.task(key)->status.state != statusBefore(key).state;
                };
                for (const Task &task : job.tasks) {
                    const Status status = run.task(task.key)->status;
                    const QByteArray where = QString("round %1, repair %2, %3: %4")
                                                 .arg(round)
                                                 .arg(repairs)
                                                 .arg(task.key, taskStates(run))
                                                 .toUtf8();
                    if (!isAsked(task.key) && std::ranges::none_of(graph.upstreamOf(task.key), isAsked)) {
                        QVERIFY2(!hasChanged(task.key), where);
                        continue;
                    }
                    const State expected = expectedState(task, run, broken.contains(task.key));
                    const bool runs = expected == State::Success || expected == State::Failed;
                    QVERIFY2(status.state == expected
                                 && status.attempts == statusBefore(task.key).attempts + (runs ? 1 : 0),
                             where);
                    for (const QString &above : runs ? graph.upstreamOf(task.key) : QSet<QString>())
                        QVERIFY2(run.task(above)->status.start + run.task(above)->status.duration
                                     <= status.start + 5,
                                 where);
                }
                before = run;
            }
        }
    }
};

ROWCALL_SUITE(JobLogicTest)

} // namespace rowcall::test

#include "job_logic_test.moc"
