#include "views/grid/rows_model.h"

namespace rowcall {

void RowsModel::setRows(const RowSet &rows, MoreRows more)
{
    m_request.drop();
    m_waitingForAll = {};
    m_whyCutShort.clear();
    beginResetModel();
    m_rows = rows;
    m_look = {};
    m_latest = {};
    m_order.reset();
    m_more = std::move(more);
    endResetModel();
}

void RowsModel::updateRows(const RowSet &rows, const RowsLook &look)
{
    if (rows.columns() != m_latest.first.columns())
        m_sort = {};
    m_latest = {rows, look};
    arrange();
}

void RowsModel::setFilter(const QString &text)
{
    m_filter = text;
    arrange();
}

void RowsModel::sortBySection(int section)
{
    if (section >= m_latest.first.columns().size())
        return;
    m_sort = m_sort.afterClickOn(section);
    emit headerDataChanged(Qt::Horizontal, 0, columnCount() - 1);
    arrange();
}

void RowsModel::arrange()
{
    if (m_filter.isEmpty() && m_sort.column < 0) {
        m_request.drop();
        showLatest(std::nullopt);
        return;
    }
    m_request.start(
        [rows = m_latest.first, filter = m_filter, sort = m_sort](const std::stop_token &stop) {
            RowOrder order = rowsHolding(rows, filter, stop);
            if (sort.column >= 0)
                sortByColumn(order, rows, sort);
            return order;
        },
        [this](const RowOrder &order) { showLatest(order); },
        [this](const Error &error) { emit failed(error.message()); });
}

void RowsModel::showLatest(const std::optional<RowOrder> &order)
{
    const auto apply = [&] {
        std::tie(m_rows, m_look) = m_latest;
        m_order = order;
    };
    if (m_latest.first.columns() == fields()) {
        resizeRows(int(order ? order->size() : m_latest.first.rowCount()), apply);
        announceAllChanged();
    } else {
        beginResetModel();
        apply();
        endResetModel();
    }
    emit arranged();
}

std::function<RowSet()> RowsModel::shownRows() const
{
    return [all = m_rows, order = m_order] {
        if (!order)
            return all;
        RowSet rows(all.columns());
        for (const int row : *order)
            rows.append(all.row(row));
        return rows;
    };
}

void RowsModel::cutShort(const QString &reason)
{
    m_request.drop();
    m_more = {};
    m_waitingForAll = {};
    m_whyCutShort = reason;
    emit fetched();
}

QVariant RowsModel::data(const QModelIndex &index, int role) const
{
    if (!index.isValid())
        return {};
    const int row = positionOf(index.row());
    if (const std::optional<QVariant> own =
            m_look.cell ? m_look.cell(row, index.column(), role) : std::nullopt)
        return *own;
    return cellData(m_rows.cell(row, index.column()), role);
}

QVariant RowsModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation == Qt::Vertical || section >= columnCount())
        return GridModel::headerData(section, orientation, role);
    if (const std::optional<QVariant> own = m_look.header ? m_look.header(section, role) : std::nullopt)
        return *own;
    if (section == m_sort.column && role == Qt::DecorationRole)
        return sortMark(m_sort.order);
    Field field = m_rows.columns().at(section);
    // A server's numbers have no one scale while rows are still to come.
    if (field.type.kind() == Kind::Mixed && m_rows.rowCount() > 0
        && m_rows.cell(0, section).type().isNumber())
        field.type = Type(Kind::Decimal);
    return role == TypeLabelRole && m_showsTypes ? field.type.label() : columnData(field, role);
}

bool RowsModel::canFetchMore(const QModelIndex &parent) const
{
    return !parent.isValid() && m_more && !m_request.isRunning();
}

void RowsModel::fetchMore(const QModelIndex &parent)
{
    if (!canFetchMore(parent))
        return;
    m_request.start([more = m_more,
                     loaded = m_rows.rowCount()](const std::stop_token &stop) { return more(loaded, stop); },
                    [this](const RowSet &rows) {
                        if (rows.rowCount() == 0)
                            m_more = {};
                        else
                            resizeRows(int(m_rows.rowCount() + rows.rowCount()),
                                       [&] { m_rows.append(rows); });
                        emit fetched();
                        if (m_waitingForAll)
                            withStream(std::exchange(m_waitingForAll, {}));
                    },
                    [this](const Error &error) {
                        cutShort(error.message());
                        emit failed(error.message());
                    });
}

void RowsModel::fetchRows(const QList<int> &rows, const RowsHandler &handler)
{
    QList<TextRow> texts;
    for (const int row : rows)
        texts << toTextRow(m_rows.row(positionOf(row)));
    handler(texts);
}

void RowsModel::withStream(const StreamHandler &handler)
{
    try {
        if (m_more)
            checkOutputLimits(m_rows);
        if (isCutShort())
            throw Error(tr("Nothing was exported, because not all rows are here. %1").arg(m_whyCutShort));
    } catch (const Error &error) {
        emit failed(error.message());
        return;
    }
    if (!m_more) {
        handler(
            {fields(), [rows = shownRows()](const RowSink &sink, const std::stop_token &) { sink(rows()); }});
        return;
    }
    m_waitingForAll = handler;
    fetchMore({});
}

} // namespace rowcall
