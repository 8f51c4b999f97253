#include "model/history/combined_result.h"
#include "tests/support/program.h"
#include "tests/support/sandbox.h"
#include "tests/support/suite.h"

#include <QElapsedTimer>
#include <QRandomGenerator>

namespace rowcall::test {

constexpr int modelJobs = 14;
constexpr int roundsPerJob = 10;
constexpr int rowsPerStage = 5;

/// Part of a job: lookup → clear → work. The work fills the stage's table from that of the stage before.
struct Stage
{
    enum Work { Plain, Loop, ChildJob, LoopOfChildJobs };

    Work work = Plain;
    /// Each row first deletes its own rows, so it can be run again alone. Otherwise a second run would show.
    bool replacesRows = false;
    /// How a loop's work is laid out. With several steps, the first writes and the second can fail.
    enum Steps { OneStep, OneTransaction, TwoCommits } steps = OneStep;
    /// The loop runs only new or changed rows, and has one more that an earlier run has done.
    bool onlyChanged = false;
    int version = 0;
};

/// A random job, and random things that happen to one run of it.
class RepairModel
{
public:
    explicit RepairModel(quint32 seed)
        : m_random(seed)
    {
        m_box.sql(
            "CREATE TABLE faults (stage INT, n INT, kind TEXT); CREATE TABLE out0 AS SELECT 1 AS total");
        for (int number = 1, count = m_random.bounded(1, 4); number <= count; ++number) {
            Stage &stage =
                m_stages.emplace_back(Stage{Stage::Work(m_random.bounded(4)), m_random.bounded(2) == 0});
            stage.steps = stage.work == Stage::Plain ? Stage::OneStep : Stage::Steps(m_random.bounded(3));
            stage.onlyChanged = stage.work == Stage::Loop && m_random.bounded(3) > 0;
            m_box.sql(QString("CREATE TABLE out%1 (item INT, n INT, version INT, total BIGINT)").arg(number));
        }
        m_box.sql("CREATE TABLE wanted AS SELECT 0 AS n; CREATE TABLE unchanged_writes (stage INT)");
        saveJobs();
        m_box.waitFor(m_box.workspace().engine().start("job"));
        m_box.sql(QString("INSERT INTO wanted SELECT range + 1 FROM range(%1)").arg(rowsPerStage));
        m_box.close();
        QElapsedTimer clock;
        clock.start();
        m_runId = callIn(m_box.folder(), {"run", "job", "--json"}).json()["run_id"].toInt();
        m_commandMilliseconds = int(clock.elapsed());
    }

    const QStringList &story() const { return m_story; }
    bool hasSucceeded() { return history().run(m_runId).summary.status.state == State::Success; }

    void playRound()
    {
        const Choice choice = choose();
        const int passes = history().run(choice.runId).summary.status.attempts;
        const int ending = m_random.bounded(5);
        if (ending == 0) {
            pass(choice);
        } else if (ending < 3) {
            setFaults("fail");
            pass(choice);
        } else if (ending == 3) {
            setFaults("hang");
            cancel(choice);
        } else {
            setFaults(m_random.bounded(2) == 0 ? "hang" : "none");
            kill(choice);
        }
        m_box.sql("DELETE FROM faults");
        // A command that was killed before it had begun has asked for nothing.
        if (history().run(choice.runId).summary.status.attempts == passes)
            pass(choice);
    }

    void repair()
    {
        m_story << "repair";
        pass({m_runId});
    }

    QString outcome() { return outcomeOf(history().run(m_runId)); }
    /// If the two outcomes are equal, this leaves the tables as they were. It runs a twin of the job, which
    /// has done no rows yet and has none that are unchanged.
    QString cleanOutcome()
    {
        Job twin = m_box.workspace().loadJob("job");
        for (Task &task : twin.tasks) {
            task.loop.onlyChanged = false;
            if (task.path == "queries/wanted.sql")
                task.path = lookup(0, rowsPerStage, {}).path;
        }
        m_box.save(twin, "twin");
        return outcomeOf(m_box.waitFor(m_box.workspace().engine().start("twin")));
    }

    bool hasRunNoUnchangedRow()
    {
        return m_box.sql("SELECT count(*) FROM unchanged_writes").toInt()
               == std::ranges::count(m_stages, true, &Stage::onlyChanged);
    }

private:
    struct Choice
    {
        qint64 runId;
        QString task;
        int iteration = 0;
    };

    History &history() { return m_box.workspace().history(); }
    static QString named(const char *role, int stage) { return role + QString::number(stage); }

    Task loopOver(const QString &lookup, const QString &after, const QString &key)
    {
        return {
            .key = key,
            .type = &TaskType::forEach(),
            .dependsOn = {after},
            .loop = {"{{tasks." + lookup + ".output.rows}}", m_random.bounded(1, 3), m_random.bounded(3)}};
    }

    /// A child job has the parameter item, and in its parent's loop a part of the table to itself.
    QList<Task> rowLoop(int number, const QString &after)
    {
        const Stage &stage = m_stages.at(number - 1);
        QString writing =
            QString(stage.replacesRows ? "DELETE FROM out%1 WHERE item = :item AND n = :n;" : "")
            + "INSERT INTO unchanged_writes SELECT %1 WHERE :n = 0;"
              "INSERT INTO out%1 SELECT :item, :n, %2, sum(total) + %2 + :n FROM out%3 HAVING :n > 0;"
              "SELECT :n * 10 AS tens;";
        writing = writing.arg(number).arg(stage.version).arg(number - 1);
        QString failing = "SELECT error('down') FROM faults WHERE stage = %1 AND n = :n AND kind = 'fail';"
                          + endlessIfAny("FROM faults WHERE stage = %1 AND n = :n AND kind = 'hang'")
                          + "; SELECT %2 AS version, :tens + 0 AS tens";
        failing = failing.arg(number).arg(stage.version);
        const Parameter item{"item", "0"};
        if (stage.work == Stage::Plain) {
            Task work = m_box.sqlTask(named("work", number), writing + failing, {after});
            work.parameters = {{"n", "1"}, {"tens", "1"}, item};
            return {work};
        }
        QList<Task> tasks{loopOver(named("lookup", number), after, named("work", number))};
        tasks.first().loop.onlyChanged = stage.onlyChanged;
        const auto addStep = [&](const QString &key, const QString &sql, const QString &tens) {
            Task &step = tasks.emplace_back(m_box.sqlTask(key, sql));
            step.parent = named("work", number);
            step.parameters = {{"n", "{{input.n}}"}, {"tens", tens}, item};
            step.commitsAlone = stage.steps == Stage::TwoCommits;
        };
        const QString body = named("body", number);
        addStep(body, stage.steps == Stage::OneStep ? writing + failing : writing, "{{input.n}}");
        if (stage.steps != Stage::OneStep)
            addStep(named("test", number), failing, "{{tasks." + body + ".output.first_row.tens}}");
        return tasks;
    }

    Task lookup(int number, int rows, const QStringList &dependsOn)
    {
        Task task = m_box.sqlTask(named("rows", rows),
                                  QString("SELECT range::INT + 1 AS n FROM range(%1)").arg(rows), dependsOn);
        task.key = named("lookup", number);
        return task;
    }

    void saveChildJob(int number)
    {
        Job child{.parameters = {{"item", "0"}}, .tasks = {lookup(number, rowsPerStage, {})}};
        if (m_stages.at(number - 1).replacesRows) {
            child.tasks << m_box.sqlTask(named("reset", number),
                                         QString("DELETE FROM out%1 WHERE item = :item").arg(number),
                                         {named("lookup", number)});
        }
        child.tasks += rowLoop(number, child.tasks.last().key);
        m_box.save(child, named("child", number));
    }

    void saveJobs()
    {
        Job job;
        for (int number = 1; const Stage &stage : std::as_const(m_stages)) {
            const QString clear = named("clear", number);
            const QString work = named("work", number);
            job.tasks << lookup(number, stage.work == Stage::LoopOfChildJobs ? 2 : rowsPerStage,
                                number == 1 ? QStringList() : QStringList{named("work", number - 1)})
                      << m_box.sqlTask(clear, QString("DELETE FROM out%1").arg(number),
                                       {named("lookup", number)});
            Task call{.key = work, .type = &TaskType::runJob(), .path = named("child", number)};
            if (stage.work == Stage::ChildJob) {
                call.dependsOn = {clear};
                call.retry.maxRetries = m_random.bounded(2);
                job.tasks << call;
            } else if (stage.work == Stage::LoopOfChildJobs) {
                call.key = named("call", number);
                call.parent = work;
                call.parameters = {{"item", "{{input.n}}"}};
                job.tasks << loopOver(named("lookup", number), clear, work) << call;
            } else {
                job.tasks += rowLoop(number, clear);
                if (stage.onlyChanged)
                    job.task(named("lookup", number))->path =
                        m_box.sqlTask("wanted", "FROM wanted ORDER BY n").path;
            }
            if (stage.work == Stage::Loop) {
                Task summary = m_box.sqlTask(
                    named("summary", number),
                    QString("CREATE OR REPLACE TABLE summary%1 AS FROM IDENTIFIER(:results)").arg(number),
                    {work});
                summary.parameters = {{"results", "{{tasks." + work + ".output.table}}"}};
                job.tasks << summary;
            }
            if (stage.work >= Stage::ChildJob)
                saveChildJob(number);
            ++number;
        }
        m_box.save(job);
    }

    /// The child run that the work of a stage, or its first row, has now. 0 if there is none.
    qint64 childOf(const TaskRecord &work)
    {
        if (work.status.start == 0)
            return 0;
        return (work.isLoop ? history().latestAttempts(work.output.id, 0, 1) : history().attempts({work.id}))
            .last()
            .childRunId;
    }

    /// Only what leaves a job that is run to its end with the same tables as a clean run.
    Choice choose()
    {
        const int number = m_random.bounded(1, int(m_stages.size()) + 1);
        Stage &stage = m_stages[number - 1];
        const TaskRecord work = *history().run(m_runId).task(named("work", number));
        const qint64 child = childOf(work);
        Choice choice{m_runId};
        switch (m_random.bounded(6)) {
        case 0:
            ++stage.version;
            saveJobs();
            m_story << "edit";
            [[fallthrough]];
        case 1:
            choice.task = named(m_random.bounded(3) == 0 ? "lookup" : "clear", number);
            break;
        case 2:
            if (stage.replacesRows && work.isLoop && work.output.id != 0)
                choice = {m_runId, work.key,
                          m_random.bounded(stage.onlyChanged ? 2 : 1, int(work.output.count) + 1)};
            break;
        case 3:
            if (child != 0)
                choice = {child, stage.replacesRows ? named("reset", number) : QString()};
            break;
        default:
            break;
        }
        m_story << argumentsFor(choice).join(' ');
        return choice;
    }

    void setFaults(const QString &kind)
    {
        const QString values = QString("%1, %2, '%3'")
                                   .arg(m_random.bounded(1, int(m_stages.size()) + 1))
                                   .arg(m_random.bounded(1, rowsPerStage + 1))
                                   .arg(kind);
        m_story << "  with the fault " + values;
        m_box.sql("INSERT INTO faults VALUES (" + values + ')');
    }

    static QStringList argumentsFor(const Choice &choice)
    {
        QStringList arguments{"repair", QString::number(choice.runId)};
        if (!choice.task.isEmpty())
            arguments << "--task" << choice.task;
        if (choice.iteration != 0)
            arguments << "--iteration" << QString::number(choice.iteration);
        return arguments;
    }

    std::optional<StartedRun> start(const Choice &choice)
    {
        QList<RepairChoice> choices;
        if (!choice.task.isEmpty())
            choices.append(
                {choice.task, choice.iteration == 0 ? std::nullopt : std::optional(choice.iteration)});
        return m_box.workspace().engine().repair(choice.runId, choices);
    }

    void pass(const Choice &choice)
    {
        if (const std::optional<StartedRun> run = start(choice))
            m_box.waitFor(*run);
    }

    void cancel(const Choice &choice)
    {
        m_story << "  canceled";
        const int delay = m_random.bounded(m_commandMilliseconds);
        if (const std::optional<StartedRun> run = start(choice)) {
            std::ignore = QTest::qWaitFor([&run] { return run->finished.isFinished(); }, delay);
            m_box.workspace().engine().cancel(run->id);
            m_box.waitFor(*run);
        }
    }

    void kill(const Choice &choice)
    {
        m_story << "  killed";
        m_box.close();
        QProcess process;
        launchIn(m_box.folder(), process, argumentsFor(choice));
        process.waitForFinished(m_random.bounded(m_commandMilliseconds));
        process.kill();
        finish(process);
    }

    QString outcomeOf(const RunRecord &run)
    {
        QStringList lines{stateName(run.summary.status.state)};
        for (int number = 1; number <= m_stages.size(); ++number) {
            lines << m_box.sql(QString("FROM out%1 ORDER BY ALL").arg(number));
            if (m_stages.at(number - 1).work == Stage::Loop) {
                lines << rowsText(combinedResult(history(), *run.task(named("work", number))).rows)
                      << m_box.sql(QString("FROM summary%1").arg(number));
            }
        }
        return lines.join(" / ");
    }

    QRandomGenerator m_random;
    Sandbox m_box;
    QList<Stage> m_stages;
    qint64 m_runId = 0;
    int m_commandMilliseconds = 0;
    QStringList m_story;
};

class RepairModelTest : public QObject
{
    Q_OBJECT

private slots:
    void aRunThatHasSucceededEqualsACleanRun_data()
    {
        QTest::addColumn<int>("seed");
        const int first = qEnvironmentVariableIntValue("ROWCALL_SEED") * modelJobs;
        for (int seed = first; seed < first + modelJobs; ++seed)
            QTest::addRow("%d", seed) << seed;
    }

    void aRunThatHasSucceededEqualsACleanRun()
    {
        QFETCH(const int, seed);
        RepairModel model(seed);
        QVERIFY(model.hasSucceeded());
        const auto tellStory = qScopeGuard([&model] {
            if (QTest::currentTestFailed())
                qInfo().noquote() << model.story().join('\n');
        });
        for (int round = 1; round <= roundsPerJob; ++round) {
            model.playRound();
            if (round % 2 == 0) {
                model.repair();
                QVERIFY2(model.hasSucceeded(), qPrintable(model.outcome()));
            }
            if (model.hasSucceeded()) {
                const QString repaired = model.outcome();
                QCOMPARE(repaired, model.cleanOutcome());
                QVERIFY(model.hasRunNoUnchangedRow());
            }
        }
    }
};

ROWCALL_SUITE(RepairModelTest)

} // namespace rowcall::test

#include "repair_model_test.moc"
