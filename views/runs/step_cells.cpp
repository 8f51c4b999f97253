#include "views/runs/step_cells.h"

#include "model/data/wording.h"
#include "views/grid/grid_model.h"
#include "views/runs/run_wording.h"

namespace rowcall {

namespace {

constexpr int recountMilliseconds = 250;

bool isSingleRow(const Attempt &step)
{
    return step.status.state == State::Success && step.output.count == 1;
}

/// A step that loads, copies or writes returns one row, which says how many it has handled.
qint64 rowsReportedIn(const RowSet &summary)
{
    const qsizetype column = indexOf(summary.columns(), "rows");
    const Value count = column < 0 ? Value() : summary.cell(0, column);
    return count.kind() == Kind::Integer && !count.isNull() ? qint64(count.count()) : 1;
}

/// The common states are told by their icons alone, which keeps many steps in view.
QString stepCellText(State state, qint64 rows)
{
    if (rows > 0 && (state == State::Success || state == State::Failed))
        return rowCountText(rows);
    const bool needsNoWord = state == State::Success || state == State::Queued || state == State::Skipped;
    return needsNoWord ? QString() : stateLabel(state);
}

} // namespace

StepCells::StepCells(Project &project, std::function<void()> onRead)
    : m_project(project)
    , m_counts(onRead, project.reporter())
{
    m_delay.setSingleShot(true);
    m_delay.setInterval(recountMilliseconds);
    m_delay.callOnTimeout([this, onRead = std::move(onRead)] {
        m_counts.expire();
        onRead();
    });
}

void StepCells::showLoop(const TaskRecord &loop)
{
    m_counts.reset([history = m_project.sharedHistory(), loop](qint64 first, const std::stop_token &) {
        const qint64 count =
            std::min<qint64>(PageCache<QList<RowCounts>>::pageRows, loop.output.count - first);
        const QList<Attempt> attempts = history->latestAttempts(loop.output.id, first, count);
        const QList<QList<Attempt>> steps = history->stepsOf(attempts, int(loop.steps.size()));
        QList<StoredRows> singleRows;
        for (const QList<Attempt> &ofRow : steps) {
            for (const Attempt &step : ofRow) {
                if (isSingleRow(step))
                    singleRows << step.output;
            }
        }
        QList<RowSet> summaries = history->results().read(singleRows);
        QList<RowCounts> page;
        for (const QList<Attempt> &ofRow : steps) {
            RowCounts counts{attempts.at(page.size()).status.attempts};
            for (const Attempt &step : ofRow)
                counts.byStep << (isSingleRow(step) ? rowsReportedIn(summaries.takeFirst())
                                                    : step.output.count);
            page << counts;
        }
        return page;
    });
}

void StepCells::refresh()
{
    if (!m_delay.isActive())
        m_delay.start();
}

qint64 StepCells::rowCountOf(int index, const Status &status, int step)
{
    const QList<RowCounts> *page = m_counts.pageOf(index);
    const RowCounts counts = page ? page->value(index % PageCache<QList<RowCounts>>::pageRows) : RowCounts();
    return counts.attempt == status.attempts ? counts.byStep.value(step) : 0;
}

QVariant StepCells::data(int index, const Status &status, int step, int role)
{
    if (status.state == State::Unchanged)
        return step == 0 ? GridModel::hintData(doneInRunText(status), role) : QVariant();
    const State state = stateOfStep(status, step);
    switch (role) {
    case Qt::DisplayRole:
        return stepCellText(state, rowCountOf(index, status, step));
    case Qt::EditRole:
    case Qt::ToolTipRole:
    case Qt::AccessibleTextRole:
        return stateLabel(state);
    case Qt::ForegroundRole:
        return state == State::Success ? QVariant() : GridModel::stateData(state, role);
    default:
        return GridModel::stateData(state, role);
    }
}

} // namespace rowcall
