#include "views/runs/row_statuses.h"

#include "model/job/job_json.h"
#include "model/job/loop_inputs.h"

namespace rowcall {

namespace {

constexpr int statusDelayMilliseconds = 30;

} // namespace

RowStatuses::RowStatuses(Project &project, QString jobKey, QString lookup, QObject *parent)
    : StatusSource(parent)
    , m_project(project)
    , m_jobKey(std::move(jobKey))
    , m_lookup(std::move(lookup))
    , m_progress(project)
{
    connect(&m_progress, &LoopProgress::changed, this, &RowStatuses::changed);
    connect(&project.workspace().history(), &History::runChanged, this, [this](const RunRecord &run) {
        if (run.summary.job != m_jobKey || run.summary.id < std::max(m_runId, m_announced.summary.id))
            return;
        m_announced = run;
        if (!m_delay.isActive())
            m_delay.start();
    });
    m_delay.setSingleShot(true);
    m_delay.setInterval(statusDelayMilliseconds);
    connect(&m_delay, &QTimer::timeout, this, [this] {
        m_runRequest.drop();
        showRun(std::exchange(m_announced, {}));
    });
    connect(&project.documents(), &OpenDocuments::changed, this, &RowStatuses::followKey);
    connect(&project.workspace().history(), &History::runsDeleted, this, &RowStatuses::readLastRun);
    followKey();
    readLastRun();
}

void RowStatuses::followKey()
{
    const QList<Task> &tasks = m_project.documents().job(m_jobKey).job().tasks;
    const auto loop = std::ranges::find(tasks, m_lookup, lookupOf);
    const QStringList key = loop == tasks.end() ? QStringList() : loop->loop.key;
    if (std::exchange(m_key, key) != key)
        buildIndex();
}

void RowStatuses::readLastRun()
{
    m_runRequest.start(
        [history = m_project.sharedHistory(), job = m_jobKey](const std::stop_token &) {
            const QList<RunSummary> runs = history->runs(RunQuery{job, 0, 1});
            return runs.isEmpty() ? RunRecord() : history->run(runs.first().id);
        },
        [this](const RunRecord &run) { showRun(run); }, m_project.reporter());
}

void RowStatuses::showRun(const RunRecord &run)
{
    m_runId = run.summary.id;
    if (std::exchange(m_definition, run.definition) != run.definition) {
        const QList<Task> tasks =
            run.definition.isEmpty() ? QList<Task>() : jobFromJson(run.definition).tasks;
        const auto loop = std::ranges::find(tasks, m_lookup, lookupOf);
        m_loopKey = loop == tasks.end() ? QString() : loop->key;
    }
    const TaskRecord before = m_progress.loop();
    m_progress.watch(run.task(m_loopKey) ? *run.task(m_loopKey) : TaskRecord());
    // A repair may have fixed an input.
    if (m_progress.loop().output.id != before.output.id
        || m_progress.loop().status.attempts != before.status.attempts)
        buildIndex();
    emit changed();
}

void RowStatuses::buildIndex()
{
    m_finder.reset();
    m_indexRequest.start(
        [history = m_project.sharedHistory(), inputs = m_progress.loop().output, columns = m_columns,
         key = m_key](const std::stop_token &stop) {
            return IterationFinder(*history, inputs, columns, key, stop);
        },
        [this](const IterationFinder &finder) {
            m_finder = finder;
            emit changed();
        },
        m_project.reporter());
}

std::optional<Status> RowStatuses::statusOf(const QStringList &columns, const TextRow &row)
{
    if (std::exchange(m_columns, columns) != columns)
        buildIndex();
    if (!m_finder)
        return std::nullopt;
    return m_finder->statusOf(row, [this](int index) { return m_progress.statusAt(index); });
}

QString RowStatuses::absenceText() const
{
    const bool isKnown = m_finder && m_progress.isLoaded()
                         && !(m_progress.loop().output.id == 0 && isActive(m_progress.loop().status.state)
                              && !m_loopKey.isEmpty());
    return m_runRequest.isRunning() ? QString()
           : m_runId == 0           ? tr("Not run yet")
           : isKnown                ? tr("Not in last run")
                                    : QString();
}

} // namespace rowcall
