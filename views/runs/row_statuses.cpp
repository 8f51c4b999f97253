#include "views/runs/row_statuses.h"

#include "model/job/job_json.h"
#include "model/job/loop_inputs.h"

namespace rowcall {

RowStatuses::RowStatuses(Project &project, QString jobKey, QString lookup, QObject *parent)
    : StatusSource(parent)
    , m_project(project)
    , m_jobKey(std::move(jobKey))
    , m_lookup(std::move(lookup))
    , m_progress(project)
{
    connect(&m_progress, &LoopProgress::changed, this, &RowStatuses::changed);
    connect(&project.workspace().history(), &History::runChanged, this, [this](const RunRecord &run) {
        if (run.summary.job == m_jobKey && run.summary.id >= m_runId) {
            m_runRequest.drop();
            showRun(run);
        }
    });
    connect(&project.workspace().history(), &History::runsDeleted, this, &RowStatuses::readLastRun);
    readLastRun();
}

void RowStatuses::readLastRun()
{
    m_runRequest.start(
        [history = m_project.sharedHistory(), job = m_jobKey](const std::stop_token &) {
            const QList<RunSummary> runs = history->runs(job);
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
        [history = m_project.sharedHistory(), inputs = m_progress.loop().output, columns = m_columns](
            const std::stop_token &stop) { return IterationFinder(*history, inputs, columns, {}, stop); },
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
