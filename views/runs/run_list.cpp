#include "views/runs/run_list.h"

#include "views/runs/run_wording.h"
#include "views/theme/theme.h"

namespace rowcall {

namespace {

constexpr int runsPerPage = 100;

} // namespace

RunList::RunList(Project &project, QString jobKey, QObject *parent)
    : QAbstractListModel(parent)
    , m_project(project)
    , m_jobKey(std::move(jobKey))
{
    connect(&project.workspace().history(), &History::runChanged, this, [this](const RunRecord &run) {
        if (run.summary.job != m_jobKey)
            return;
        const bool isNew = !contains(run.summary.id);
        update(run.summary);
        emit announced(run, isNew);
    });
    connect(&project.workspace().events(), &WorkspaceEvents::runsMoved, this, &RunList::readAgain);
    connect(&project.workspace().history(), &History::runsDeleted, this, &RunList::remove);
    readPage();
}

void RunList::readAgain()
{
    m_oldestRead = 0;
    readPage();
}

void RunList::readPage()
{
    m_request.start(
        [history = m_project.sharedHistory(), job = m_jobKey, before = m_oldestRead](
            const std::stop_token &) { return history->runs(RunQuery{job, before, runsPerPage}); },
        [this](const QList<RunSummary> &page) {
            m_hasMore = page.size() == runsPerPage;
            // What has been announced meanwhile is newer than what was read.
            for (const RunSummary &run : page) {
                include(run);
                m_oldestRead = run.id;
            }
            emit loaded();
        },
        [this](const Error &error) {
            m_hasMore = false;
            m_project.reporter()(error);
        });
}

int RunList::placeOf(qint64 runId) const
{
    return int(std::ranges::lower_bound(m_runs, runId, std::greater(), &RunSummary::id) - m_runs.begin());
}

bool RunList::contains(qint64 runId) const
{
    const int place = placeOf(runId);
    return place < m_runs.size() && m_runs.at(place).id == runId;
}

void RunList::include(const RunSummary &run)
{
    if (!contains(run.id))
        update(run);
}

void RunList::update(const RunSummary &run)
{
    if (isActive(run.status.state))
        m_activeIds.insert(run.id);
    else
        m_activeIds.erase(run.id);
    const int place = placeOf(run.id);
    if (!contains(run.id)) {
        beginInsertRows({}, place, place);
        m_runs.insert(place, run);
        endInsertRows();
    } else if (std::exchange(m_runs[place], run) != run) {
        emit dataChanged(index(place), index(place));
    }
}

void RunList::remove(const QList<qint64> &ids)
{
    const QSet<qint64> gone(ids.begin(), ids.end());
    beginResetModel();
    m_runs.removeIf([&gone](const RunSummary &run) { return gone.contains(run.id); });
    endResetModel();
    // A page on its way may hold deleted runs, and the first one may now reach further back.
    readAgain();
}

QVariant RunList::data(const QModelIndex &index, int role) const
{
    if (!index.isValid())
        return {};
    const RunSummary &run = m_runs.at(index.row());
    switch (role) {
    case Qt::DisplayRole:
        return describeRun(run);
    case Qt::DecorationRole:
        return theme::iconOf(run.status.state);
    case IdRole:
        return run.id;
    default:
        return {};
    }
}

bool RunList::canFetchMore(const QModelIndex &parent) const
{
    return !parent.isValid() && m_hasMore && !m_request.isRunning();
}

void RunList::fetchMore(const QModelIndex &parent)
{
    if (canFetchMore(parent))
        readPage();
}

} // namespace rowcall
