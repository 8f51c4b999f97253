#include "model/run/engine.h"

#include "model/data/stopwatch.h"
#include "model/data/temporal.h"
#include "model/job/job_json.h"
#include "model/run/scheduler.h"
#include "model/warehouse/local/run_ledger.h"

#include <QtConcurrentRun>

namespace rowcall {
namespace {

constexpr int maxActiveRuns = 1000;
constexpr qint64 everyRun = -1;

RunFacts factsOf(const RunRecord &record, const Job &job)
{
    const RunSummary &summary = record.summary;
    return {summary.job,          job.name,           summary.id,           summary.status.attempts - 1,
            summary.status.start, summary.parameters, summary.parentId != 0};
}

} // namespace

struct Engine::ActiveRun
{
    JobSnapshot snapshot;
    RunRecord record; ///< Its tasks are as they were before this run or repair.
    RunPlan plan;
    NamedValues overrides;
    bool skipsQueue = false;
    RunStop stop;
};

class Engine::Children final : public ChildRuns
{
public:
    Children(Engine &engine, qint64 parentId)
        : m_engine(engine)
        , m_parentId(parentId)
    {
    }

    RunSummary runChild(const Task &task, AttemptCall &call) override
    {
        return m_engine.runChild(m_parentId, task, call);
    }

private:
    Engine &m_engine;
    qint64 m_parentId;
};

Engine::Engine(Environment &environment, History &history)
    : m_environment(environment)
    , m_history(history)
{
    m_pool.setMaxThreadCount(maxActiveRuns);
}

Engine::~Engine()
{
    cancelAll();
    m_pool.waitForDone();
}

JobSnapshot Engine::validSnapshot(const QString &key, const Job &job) const
{
    JobSnapshot snapshot = m_environment.snapshot(key, job);
    QStringList lines;
    for (const Problem &problem : validate(snapshot, m_environment.dialects()))
        lines << problem.describe(snapshot.key);
    if (!lines.isEmpty())
        throw Error(lines.join('\n'));

    // Opening them here keeps that time, and any failure, out of the first task.
    m_history.prepareForRun();
    for (const Task &task : job.tasks) {
        if (task.hasCode())
            m_environment.warehouse(task.warehouse);
    }
    return snapshot;
}

std::shared_ptr<Engine::ActiveRun> Engine::prepareStart(const QString &jobKey, const NamedValues &overrides)
{
    auto run = std::make_shared<ActiveRun>();
    run->snapshot = validSnapshot(jobKey, m_environment.loadJob(jobKey));
    const Job &job = run->snapshot.job;
    run->overrides = overrides;
    run->plan = planFirstRun(job);
    run->record.summary = {.job = jobKey, .status = {.start = currentMicroseconds()}};
    for (const Task &task : job.tasks) {
        if (!task.isNested())
            run->record.tasks.append({.key = task.key, .isLoop = task.isLoop()});
    }
    return run;
}

std::shared_ptr<Engine::ActiveRun> Engine::prepareRepair(qint64 runId, const QList<RepairChoice> &choices)
{
    auto run = std::make_shared<ActiveRun>();
    run->record = m_history.run(runId);
    if (isActive(run->record.summary.status.state)) {
        if (isGoing(runId))
            throw Error(Tr::tr("Run %1 is still going. Wait for its end, or cancel it.").arg(runId));
        // Its end could not be recorded, as on a full disk.
        m_history.recover(runId);
        run->record = m_history.run(runId);
    }

    const QString &key = run->record.summary.job;
    Job job = jobFromJson(run->record.definition);
    run->plan = planRepair(job, run->record, choices);
    if (run->plan.isEmpty() && run->record.summary.status.state == State::Success)
        return nullptr;
    if (m_environment.hasJob(key))
        job = withTodaysSettings(job, m_environment.loadJob(key));
    run->snapshot = validSnapshot(key, job);
    return run;
}

StartedRun Engine::start(const QString &jobKey, const NamedValues &overrides, const RowSelection &selection)
{
    const std::shared_ptr<ActiveRun> run = prepareStart(jobKey, overrides);
    checkOverrides(run->snapshot.job, overrides);
    run->record.selection = selection;
    run->record.summary.isPartial = !selection.isEverything();
    const std::lock_guard lock(m_launchMutex);
    return launch(run);
}

std::optional<StartedRun> Engine::repair(qint64 runId, const QList<RepairChoice> &choices)
{
    const std::lock_guard lock(m_launchMutex);
    const std::shared_ptr<ActiveRun> run = prepareRepair(runId, choices);
    return run ? std::optional(launch(run)) : std::nullopt;
}

RunSummary Engine::runChild(qint64 parentId, const Task &task, AttemptCall &call)
{
    std::shared_ptr<ActiveRun> run =
        call.childRunToRepair == 0 ? prepareStart(task.path, call.parameters) : nullptr;
    {
        const std::lock_guard lock(m_launchMutex);
        if (!run)
            run = prepareRepair(call.childRunToRepair, {});
        if (run) {
            run->record.summary.parentId = parentId;
            run->overrides = call.parameters;
            run->skipsQueue = task.isNested();
            enqueue(run);
        }
    }
    call.output.childRunId = run ? run->record.summary.id : call.childRunToRepair;
    if (run) {
        const std::stop_callback stopWithParent(call.stop, [&run] { run->stop.request(State::Canceled); });
        try {
            call.onProgress();
        } catch (const Error &error) {
            run->stop.request(State::Failed, error.message());
        }
        // On the caller's thread, so that waiting parents can never use up a pool.
        execute(*run);
    }
    return m_history.run(call.output.childRunId).summary;
}

void Engine::enqueue(const std::shared_ptr<ActiveRun> &run)
{
    const Job &job = run->snapshot.job;
    RunRecord &record = run->record;
    record.definition = jobToJson(job);
    record.summary.status.state = State::Queued;
    ++record.summary.status.attempts;
    record.summary.error.clear();

    // A repair keeps the values that the run has. A default may refer to the run's id, which saving gives it.
    const NamedValues &kept = record.summary.parameters;
    run->overrides.insert(run->overrides.end(), kept.begin(), kept.end());
    m_history.saveRun(record, [&](RunRecord &numbered) {
        numbered.summary.parameters = jobParameterValues(job, run->overrides, factsOf(numbered, job));
    });
    const std::lock_guard lock(m_mutex);
    m_active << run;
}

StartedRun Engine::launch(const std::shared_ptr<ActiveRun> &run)
{
    enqueue(run);
    return {run->record.summary.id, QtConcurrent::run(&m_pool, [this, run] { return execute(*run); })};
}

bool Engine::waitForTurn(ActiveRun &run)
{
    std::unique_lock lock(m_mutex);
    return m_runEnded.wait(lock, run.stop.token(), [&] {
        const auto self = std::ranges::find(m_active, &run, &std::shared_ptr<ActiveRun>::get);
        const auto isSameJob = [&run](const auto &other) { return other->snapshot.key == run.snapshot.key; };
        return run.skipsQueue
               || std::count_if(m_active.begin(), self, isSameJob) < run.snapshot.job.maxConcurrentRuns;
    });
}

State Engine::execute(ActiveRun &run)
{
    const auto leave = qScopeGuard([&] {
        const std::lock_guard lock(m_mutex);
        m_active.removeIf([&run](const auto &active) { return active.get() == &run; });
        m_runEnded.notify_all();
    });
    RunSummary summary = run.record.summary;
    const Job &job = run.snapshot.job;
    Children children(*this, summary.id);
    const RunContext context{summary.id,    summary.uniqueKey(), run.snapshot, run.record.selection,
                             m_environment, m_history,           run.stop,     children};
    const bool hasTurn = waitForTurn(run);
    const Stopwatch clock;
    context.guarded([&] {
        if (!hasTurn)
            return;
        summary.status.state = State::Running;
        m_history.saveSummary(summary);
        const Deadline deadline(job.timeoutSeconds, [&] {
            run.stop.request(
                State::TimedOut,
                Tr::tr("The job ran for longer than its timeout of %1 s.").arg(job.timeoutSeconds));
        });
        summary.status.state = Scheduler(context, factsOf(run.record, job), run.record.tasks, run.plan).run();
        m_history.flush(summary.id);
    });
    if (isActive(summary.status.state) || run.stop.reason() == State::Failed)
        summary.status.state = run.stop.reason();
    if (summary.status.state == run.stop.reason())
        summary.error = run.stop.message();
    summary.status.duration = std::max<qint64>(summary.status.duration, 0) + clock.elapsedMicroseconds();
    m_history.saveSummary(summary);
    // The history is whole now. After a failure of the disk, the warehouse may not take another write.
    if (run.stop.reason() != State::Failed && std::ranges::any_of(job.tasks, &Task::hasCode))
        m_environment.ledger().forget(summary.uniqueKey(), summary.status.attempts > 1);
    return summary.status.state;
}

void Engine::cancel(qint64 runId)
{
    std::unique_lock lock(m_mutex);
    // A copy of the list would share its storage, which other threads change under the lock.
    const std::vector active(m_active.cbegin(), m_active.cend());
    lock.unlock();
    for (const auto &run : active) {
        if (runId == everyRun || run->record.summary.id == runId)
            run->stop.request(State::Canceled);
    }
}

void Engine::cancelAll()
{
    cancel(everyRun);
}

bool Engine::isGoing(qint64 runId) const
{
    const std::lock_guard lock(m_mutex);
    return std::ranges::any_of(m_active,
                               [runId](const auto &run) { return run->record.summary.id == runId; });
}

bool Engine::isBusy() const
{
    const std::lock_guard lock(m_mutex);
    return !m_active.isEmpty();
}

} // namespace rowcall
