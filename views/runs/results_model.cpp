#include "views/runs/results_model.h"

#include "views/theme/theme.h"

namespace rowcall {

void ResultsModel::setResult(const CombinedResult &result)
{
    if (result.rows.columns() != m_latest.rows.columns())
        m_sort = {};
    m_latest = result;
    arrange();
}

void ResultsModel::setFilter(const QString &text)
{
    m_filter = text;
    arrange();
}

void ResultsModel::sortBySection(int section)
{
    if (section >= m_latest.rows.columns().size())
        return;
    m_sort = m_sort.afterClickOn(section);
    emit headerDataChanged(Qt::Horizontal, 0, columnCount() - 1);
    arrange();
}

void ResultsModel::arrange()
{
    m_request.start(
        [rows = m_latest.rows, filter = m_filter, sort = m_sort](const std::stop_token &stop) {
            RowOrder order = rowsHolding(rows, filter, stop);
            if (sort.column >= 0)
                sortByColumn(order, rows, sort);
            return order;
        },
        [this](const RowOrder &order) {
            const auto apply = [&] {
                m_result = m_latest;
                m_order = order;
            };
            if (m_latest.rows.columns() == fields()) {
                resizeRows(int(order.size()), apply);
                announceAllChanged();
            } else {
                beginResetModel();
                apply();
                endResetModel();
            }
            emit arranged();
        },
        [this](const Error &error) { emit failed(error.message()); });
}

std::function<RowSet()> ResultsModel::shownRows() const
{
    return [all = m_result.rows, order = m_order] {
        RowSet rows(all.columns());
        for (const int row : order)
            rows.append(all.row(row));
        return rows;
    };
}

int ResultsModel::columnCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : int(m_result.rows.columns().size());
}

QVariant ResultsModel::data(const QModelIndex &index, int role) const
{
    if (!index.isValid())
        return {};
    const int row = m_order.at(size_t(index.row()));
    const State state = m_result.origins.at(row).state;
    if (state != State::Success && role == Qt::BackgroundRole)
        return theme::color(isFailure(state) ? Tone::DangerFill : Tone::Sunken);
    if (index.column() == m_result.statusColumn)
        return stateData(state, role);
    const Value cell = m_result.rows.cell(row, index.column());
    const bool isError = m_result.statusColumn >= 0 && index.column() > m_result.statusColumn;
    const bool isGap = state != State::Success && index.column() >= m_result.inputColumns;
    return cell.isNull() && (isGap || isError) ? QVariant() : cellData(cell, role);
}

QVariant ResultsModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation == Qt::Vertical || section >= columnCount())
        return {};
    if ((section == m_result.inputColumns || section == m_result.statusColumn) && role == StartsGroupRole)
        return true;
    if (section == m_sort.column && role == Qt::DecorationRole)
        return sortMark(m_sort.order);
    return fieldData(m_result.rows.columns().at(section), role);
}

void ResultsModel::fetchRows(const QList<int> &rows, const RowsHandler &handler)
{
    QList<TextRow> texts;
    for (const int row : rows)
        texts << toTextRow(m_result.rows.row(m_order.at(size_t(row))));
    handler(texts);
}

void ResultsModel::withStream(const StreamHandler &handler)
{
    handler({fields(), [rows = shownRows()](const RowSink &sink, const std::stop_token &) { sink(rows()); }});
}

} // namespace rowcall
