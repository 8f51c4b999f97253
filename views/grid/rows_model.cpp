#include "views/grid/rows_model.h"

namespace rowcall {

void RowsModel::setRows(const RowSet &rows, MoreRows more)
{
    m_request.drop();
    m_waitingForAll = {};
    m_whyCutShort.clear();
    beginResetModel();
    m_rows = rows;
    m_more = std::move(more);
    endResetModel();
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
    return index.isValid() ? cellData(m_rows.cell(index.row(), index.column()), role) : QVariant();
}

QVariant RowsModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation == Qt::Vertical || section >= columnCount())
        return GridModel::headerData(section, orientation, role);
    Field field = m_rows.columns().at(section);
    // A server's numbers have no one scale while rows are still to come.
    if (field.type.kind() == Kind::Mixed && m_rows.rowCount() > 0
        && m_rows.cell(0, section).type().isNumber())
        field.type = Type(Kind::Decimal);
    return role == TypeLabelRole && m_showsTypes ? field.type.label() : fieldData(field, role);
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
        texts << toTextRow(m_rows.row(row));
    handler(texts);
}

void RowsModel::withStream(const StreamHandler &handler)
{
    try {
        checkOutputLimits(m_rows);
        if (isCutShort())
            throw Error(tr("Nothing was exported, because not all rows are here. %1").arg(m_whyCutShort));
    } catch (const Error &error) {
        emit failed(error.message());
        return;
    }
    if (!m_more) {
        handler(RowStream::of(m_rows));
        return;
    }
    m_waitingForAll = handler;
    fetchMore({});
}

} // namespace rowcall
