#include "views/runs/iteration_model.h"

#include "model/data/temporal.h"
#include "model/data/wording.h"

#include <QDateTime>
#include <QLineF>

namespace rowcall {
namespace {

constexpr int columnsBeforeInputs = 2;
constexpr int columnsAfterInputs = 4;

qint64 durationSoFar(const Status &status)
{
    return status.state == State::Running ? std::max<qint64>(currentMicroseconds() - status.start, 0)
                                          : status.duration;
}

} // namespace

IterationModel::IterationModel(Project &project, QObject *parent)
    : GridModel(parent)
    , m_project(project)
    , m_progress(project)
    , m_inputs([this] { announceAllChanged(); }, project.reporter())
{
    connect(&m_progress, &LoopProgress::changed, this, &IterationModel::applyChanges);
}

void IterationModel::showLoop(const TaskRecord &loop)
{
    const StoredRows inputs = loop.output;
    if (inputs.id != m_progress.loop().output.id) {
        beginResetModel();
        m_shownInputs = 0;
        m_rowCount = 0;
        m_shown.clear();
        m_stateFilter.reset();
        m_inputs.reset();
        endResetModel();

        const auto readPage = [&history = m_project.workspace().history(), inputs](qint64 first,
                                                                                   const std::stop_token &) {
            return history.results().read(inputs, first, PageCache<RowSet>::pageRows);
        };
        m_firstPage.start([readPage](const std::stop_token &stop) { return readPage(0, stop); },
                          [=, this](const RowSet &page) {
                              beginResetModel();
                              m_shownInputs = inputs.id;
                              m_inputColumns = page.columns();
                              m_inputs.reset(readPage);
                              m_inputs.insert(0, page);
                              m_rowCount = m_progress.count();
                              m_stateFilter.reset();
                              endResetModel();
                              emit loaded();
                          },
                          m_project.reporter());
    }
    m_progress.watch(loop);
}

void IterationModel::setStateFilter(std::optional<State> state)
{
    if (m_shownInputs != 0)
        showRows(state);
}

std::optional<int> IterationModel::firstFailedRow() const
{
    if (!m_progress.isLoaded())
        return std::nullopt;
    for (int row = 0; row < m_rowCount; ++row) {
        if (isFailure(m_progress.statusAt(indexAt(row))->state))
            return row;
    }
    return -1;
}

void IterationModel::applyChanges()
{
    if (m_stateFilter)
        showRows(m_stateFilter);
    announceAllChanged();
}

void IterationModel::showRows(std::optional<State> filter)
{
    std::vector<int> shown;
    for (int index = 0; filter && index < m_progress.count(); ++index) {
        if (const std::optional<Status> status = m_progress.statusAt(index);
            status && status->state == filter)
            shown.push_back(index);
    }
    if (filter == m_stateFilter && shown == m_shown)
        return;

    // Each iteration that stays keeps its persistent indexes, and so its selection.
    const int newCount = filter ? int(shown.size()) : m_progress.count();
    const int oldCount = m_rowCount;
    if (newCount > oldCount) {
        resizeRows(newCount, [&] {
            m_shown.resize(m_stateFilter ? size_t(newCount) : 0, 0);
            m_rowCount = newCount;
        });
    }
    emit layoutAboutToBeChanged();
    const QModelIndexList before = persistentIndexList();
    QList<int> numbers;
    for (const QModelIndex &index : before)
        numbers << (index.row() < oldCount ? numberAt(index.row()) : 0);
    m_stateFilter = filter;
    m_shown = std::move(shown);
    QModelIndexList after;
    for (qsizetype i = 0; i < before.size(); ++i)
        after << index(rowOf(numbers[i]), before[i].column());
    m_shown.resize(filter ? size_t(m_rowCount) : 0, 0);
    changePersistentIndexList(before, after);
    emit layoutChanged();
    resizeRows(newCount, [&] {
        m_shown.resize(filter ? size_t(newCount) : 0);
        m_rowCount = newCount;
    });
}

int IterationModel::rowOf(int number) const
{
    if (!m_stateFilter)
        return number <= m_rowCount ? number - 1 : -1;
    const auto found = std::ranges::lower_bound(m_shown, number - 1);
    return found != m_shown.end() && *found == number - 1 ? int(found - m_shown.begin()) : -1;
}

QString IterationModel::nameOf(int number) const
{
    const RowSet *page = m_inputs.pageOf(number - 1);
    return page ? cellData(page->cell((number - 1) % PageCache<RowSet>::pageRows, 0), Qt::DisplayRole)
                      .toString()
                : QString();
}

int IterationModel::columnCount(const QModelIndex &parent) const
{
    return parent.isValid() || m_shownInputs == 0
               ? 0
               : columnsBeforeInputs + int(m_inputColumns.size()) + columnsAfterInputs;
}

IterationModel::Column IterationModel::columnAt(int section) const
{
    const int afterInputs = section - columnsBeforeInputs - int(m_inputColumns.size());
    return section < columnsBeforeInputs ? Column(section)
           : afterInputs < 0             ? Input
                                         : Column(Start + afterInputs);
}

QVariant IterationModel::data(const QModelIndex &index, int role) const
{
    if (!index.isValid())
        return {};
    const int iteration = indexAt(index.row());
    const Column column = columnAt(index.column());
    if (column == Number)
        return cellData(Value::integer(iteration + 1), role);
    if (column == Input) {
        const RowSet *page = m_inputs.pageOf(iteration);
        return page ? cellData(page->cell(iteration % PageCache<RowSet>::pageRows,
                                          index.column() - columnsBeforeInputs),
                               role)
                    : QVariant();
    }
    const std::optional<Status> status = m_progress.statusAt(iteration);
    if (!status)
        return {};
    return column == StatusColumn  ? stateData(status->state, role)
           : status->attempts == 0 ? QVariant()
                                   : timingData(*status, column, role);
}

QVariant IterationModel::timingData(const Status &status, Column column, int role) const
{
    if (role == Qt::TextAlignmentRole)
        return int(Qt::AlignRight | Qt::AlignVCenter);
    if (column == Timeline) {
        // The bars span the loop's latest attempt; an iteration from before a repair has none.
        const Status &whole = loop().status;
        const qreal length = std::max<qreal>(qreal(durationSoFar(whole)), 1);
        const qreal start = qreal(status.start - whole.start) / length;
        if (role == TimelineRole && start >= 0 && whole.start > 0 && durationSoFar(whole) >= 0)
            return QLineF(start, 0, start + qreal(std::max<qint64>(durationSoFar(status), 0)) / length, 0);
        return role == Qt::ForegroundRole ? stateData(status.state, role) : QVariant();
    }
    const QDateTime start = QDateTime::fromMSecsSinceEpoch(status.start / 1000);
    if (role == Qt::ToolTipRole && column == Start)
        return start.toString("yyyy-MM-dd HH:mm:ss.zzz t");
    if (role != Qt::DisplayRole)
        return {};
    if (column == Start)
        return start.toString("HH:mm:ss.zzz");
    return column == Attempts          ? QString::number(status.attempts)
           : durationSoFar(status) < 0 ? QString()
                                       : durationText(durationSoFar(status));
}

QVariant IterationModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation == Qt::Vertical)
        return {};
    const Column column = columnAt(section);
    if (column == Input)
        return fieldData(m_inputColumns[section - columnsBeforeInputs], role);
    if (role == StaysNarrowRole)
        return column != Timeline;
    if (role == SampleRole)
        return QStringList{QString::number(m_progress.count()),
                           stateLabel(State::Interrupted) + "000",
                           {},
                           "00:00:00.0000",
                           "000 ms",
                           {},
                           {}}
            .at(column);
    const QStringList titles{
        "#", tr("Status"), {}, tr("Start time"), tr("Duration"), tr("Attempts"), tr("Timeline")};
    return fieldData(
        {titles[column], Type(column == StatusColumn || column == Timeline ? Kind::Null : Kind::Real, 64)},
        role == Qt::ToolTipRole ? -1 : role);
}

} // namespace rowcall
