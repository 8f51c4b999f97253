#include "views/documents/step_insight.h"

#include "model/job/job_json.h"
#include "model/run/loop_previews.h"

namespace rowcall {

namespace {

constexpr qsizetype rowsOfStepPreview = 1000;

} // namespace

StepInsight::StepInsight(Project &project, JobDocument &document)
    : m_project(project)
    , m_document(document)
{
    connect(&project.catalogs(), &Catalogs::changed, this, &StepInsight::findTransactions);
}

std::optional<QStringList> StepInsight::transactionOf(const QString &stepKey) const
{
    return m_transactions.contains(stepKey) ? std::optional(m_transactions[stepKey]) : std::nullopt;
}

std::optional<PendingRows> StepInsight::pendingRowsOf(const QString &loopKey) const
{
    return m_pendingRows.contains(loopKey) ? std::optional(m_pendingRows[loopKey]) : std::nullopt;
}

bool StepInsight::mayContact(const Task &step) const
{
    const Job &job = m_document.job();
    const Task *lookup = job.task(lookupOf(*job.task(step.parent)));
    const ServerCatalogs::State &server = m_project.catalogs().servers().stateOf(step.warehouse);
    return step.warehouse == localWarehouseId || (lookup && lookup->warehouse == step.warehouse)
           || (server.isLoaded && server.error.isEmpty());
}

void StepInsight::lookAgain()
{
    Job job = m_document.job();
    QStringList sources;
    for (Task &task : job.tasks) {
        task.position.reset();
        if (const Item item = m_project.itemOf(task); item.kind == Item::Query || item.kind == Item::Notebook)
            sources << m_project.documents().code(item).text();
    }
    sources << jobToJson(job);
    if (std::exchange(m_sources, sources) == sources)
        return;
    findTransactions();
    countPendingRows();
    readStepsBefore(std::exchange(m_readBefore, {}));
}

void StepInsight::findTransactions()
{
    const Job &job = m_document.job();
    QList<Task> loops;
    for (const Task &task : job.tasks) {
        const QList<const Task *> steps = task.isLoop() ? job.stepsOf(task.key) : QList<const Task *>();
        if (steps.size() > 1
            && std::ranges::all_of(steps, [this](const Task *step) { return mayContact(*step); }))
            loops << task;
    }
    if (loops.isEmpty()) {
        m_transactionRequest.drop();
        if (!std::exchange(m_transactions, {}).isEmpty())
            emit changed();
        return;
    }
    m_transactionRequest.start(
        [workspace = m_project.sharedWorkspace(),
         snapshotter = m_project.documents().snapshotter(m_document.key()),
         loops](const std::stop_token &stop) {
            const JobSnapshot snapshot = snapshotter();
            JobPreview scope(*workspace, snapshot, stop);
            QHash<QString, QStringList> transactions;
            for (const Task &loop : loops)
                transactions.insert(transactionsOf(loop, {snapshot, *workspace, scope}, stop));
            return transactions;
        },
        [this](const QHash<QString, QStringList> &transactions) {
            if (std::exchange(m_transactions, transactions) != transactions)
                emit changed();
        },
        m_project.reporter());
}

void StepInsight::countPendingRows()
{
    QStringList loopKeys;
    for (const Task &task : m_document.job().tasks) {
        if (task.isLoop() && task.loop.onlyChanged)
            loopKeys << task.key;
    }
    if (loopKeys.isEmpty()) {
        m_pendingRequest.drop();
        if (!std::exchange(m_pendingRows, {}).isEmpty())
            emit changed();
        return;
    }
    m_pendingRequest.start(
        [workspace = m_project.sharedWorkspace(),
         snapshot = m_project.documents().snapshotter(m_document.key()),
         loopKeys](const std::stop_token &stop) {
            JobPreview jobPreview(*workspace, snapshot(), stop);
            QHash<QString, PendingRows> pending;
            for (const QString &key : loopKeys) {
                try {
                    pending.insert(key, jobPreview.pendingRows(workspace->history(), key));
                } catch (const Error &) { // NOLINT(bugprone-empty-catch)
                    // The preview of the loop's inputs says why.
                }
            }
            return pending;
        },
        [this](const QHash<QString, PendingRows> &pending) {
            m_pendingRows = pending;
            emit changed();
        },
        m_project.reporter());
}

void StepInsight::readStepsBefore(const QString &taskKey)
{
    if (std::exchange(m_readBefore, taskKey) == taskKey)
        return;
    m_outputRequest.drop();
    const Job &job = m_document.job();
    const Task *task = job.task(taskKey);
    if (!task || !task->isNested())
        return;
    QStringList stepKeys;
    for (const Task *step : job.stepsOf(task->parent).first(job.stepIndexOf(*task))) {
        if (mayContact(*step))
            stepKeys << step->key;
    }
    if (stepKeys.isEmpty())
        return;
    m_outputRequest.start(
        [workspace = m_project.sharedWorkspace(),
         snapshot = m_project.documents().snapshotter(m_document.key()), loopKey = task->parent,
         stepKeys](const std::stop_token &stop) {
            JobPreview jobPreview(*workspace, snapshot(), stop);
            const LoopInputs inputs(jobPreview.inputs(loopKey, 1).rows);
            if (inputs.count() > 0)
                jobPreview.chooseInput(inputs.item(0));
            QHash<QString, QStringList> columns;
            for (const QString &key : stepKeys) {
                try {
                    columns.insert(key, namesOf(jobPreview.preview(key, rowsOfStepPreview).rows.columns()));
                } catch (const Error &) { // NOLINT(bugprone-empty-catch)
                    // Its columns are known only when it runs.
                }
            }
            return columns;
        },
        [this](const QHash<QString, QStringList> &columns) { m_outputColumns = columns; },
        [this](const Error &) { m_outputColumns.clear(); });
}

} // namespace rowcall
