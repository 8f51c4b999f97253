#include "views/runs/comparison_model.h"

#include "model/data/wording.h"
#include "views/theme/theme.h"

namespace rowcall {
namespace {

QString changeLabel(Comparison::Change change)
{
    return change == Comparison::Added     ? Tr::tr("Added")
           : change == Comparison::Removed ? Tr::tr("Removed")
                                           : Tr::tr("Changed");
}

Values labelledRow(const Comparison &comparison, qsizetype row)
{
    Values cells = comparison.rows.row(row);
    cells.insert(cells.begin(), Value::text(changeLabel(comparison.changes.at(row))));
    return cells;
}

} // namespace

void ComparisonModel::setComparison(const Comparison &comparison)
{
    if (comparison.rows == m_comparison.rows && comparison.changes == m_comparison.changes)
        return;
    beginResetModel();
    m_comparison = comparison;
    endResetModel();
}

int ComparisonModel::columnCount(const QModelIndex &parent) const
{
    return parent.isValid() || m_comparison.changes.isEmpty() ? 0
                                                              : int(m_comparison.rows.columns().size()) + 1;
}

QVariant ComparisonModel::data(const QModelIndex &index, int role) const
{
    if (!index.isValid())
        return {};
    const Comparison::Change change = m_comparison.changes.at(index.row());
    if (index.column() == 0) {
        const Tone tone = std::array{Tone::Warning, Tone::Success, Tone::Danger}.at(change);
        return role == Qt::DisplayRole ? changeLabel(change)
               : role == Qt::DecorationRole
                   ? theme::icon(std::array{"pencil", "plus", "minus"}.at(change), tone)
               : role == Qt::ForegroundRole ? theme::color(tone)
                                            : QVariant();
    }
    const int column = index.column() - 1;
    const Value cell = m_comparison.rows.cell(index.row(), column);
    if (column < m_comparison.keyCount)
        return cellData(cell, role);
    const bool isBefore = (column - m_comparison.keyCount) % 2 == 0;
    if (change == (isBefore ? Comparison::Added : Comparison::Removed))
        return {};
    if (role == Qt::BackgroundRole && change == Comparison::Changed
        && toCellText(cell) != toCellText(m_comparison.rows.cell(index.row(), column + (isBefore ? 1 : -1))))
        return theme::color(Tone::WarningFill);
    return cellData(cell, role);
}

QVariant ComparisonModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation == Qt::Vertical || section >= columnCount())
        return {};
    const qsizetype afterKeys = section - 1 - m_comparison.keyCount;
    return role == StartsGroupRole   ? afterKeys >= 0 && afterKeys % 2 == 0
           : role == StaysNarrowRole ? section == 0
                                     : fieldData(fields().at(section), role);
}

Fields ComparisonModel::fields() const
{
    return Fields{{uniqueName(tr("Change"), namesOf(m_comparison.rows.columns())), Type(Kind::Text)}}
           + m_comparison.rows.columns();
}

void ComparisonModel::fetchRows(const QList<int> &rows, const RowsHandler &handler)
{
    QList<TextRow> texts;
    for (const int row : rows)
        texts << toTextRow(labelledRow(m_comparison, row));
    handler(texts);
}

void ComparisonModel::withStream(const StreamHandler &handler)
{
    handler({fields(),
             [columns = fields(), comparison = m_comparison](const RowSink &sink, const std::stop_token &) {
                 RowSet rows(columns);
                 for (qsizetype row = 0; row < comparison.rows.rowCount(); ++row)
                     rows.append(labelledRow(comparison, row));
                 sink(rows);
             }});
}

} // namespace rowcall
