#pragma once

#include "model/data/row_order.h"
#include "views/grid/grid_model.h"
#include "views/support/background.h"

namespace rowcall {

/// What a grid shows in place of plain values and names. A function that gives nothing leaves the default.
struct RowsLook
{
    /// `row` is the position in the RowSet, however the grid is sorted.
    std::function<std::optional<QVariant>(int row, int column, int role)> cell;
    std::function<std::optional<QVariant>(int column, int role)> header;
};

/// A RowSet to read. Either more rows are fetched as the view reaches the end, or it has them all and can
/// filter and sort them in the background.
class RowsModel final : public GridModel
{
    Q_OBJECT

public:
    /// Gives the rows after the first `loaded`, on any thread; none at the end.
    using MoreRows = std::function<RowSet(qsizetype loaded, const std::stop_token &)>;

    using GridModel::GridModel;

    void setRows(const RowSet &rows, MoreRows more = {});
    /// Keeps the filter, and if the columns are the same also the sorting and the selection.
    void updateRows(const RowSet &rows, const RowsLook &look = {});
    const RowSet &rows() const { return m_rows; }
    bool hasMore() const { return bool(m_more); }
    bool isFetching() const { return m_request.isRunning(); }
    /// Gives up the rows that have not been read. An export then fails with `reason`.
    void cutShort(const QString &reason);
    bool isCutShort() const { return !m_whyCutShort.isEmpty(); }
    void showTypes() { m_showsTypes = true; }

    void setFilter(const QString &text);
    /// As a click on the header does.
    void sortBySection(int section);
    /// The position in rows() of a row of the grid.
    int positionOf(int row) const { return m_order ? m_order->at(size_t(row)) : row; }
    /// The positions of the rows that pass the filter, in their order.
    RowOrder order() const { return m_order ? *m_order : rowsHolding(m_rows, {}); }
    /// A function for any thread that gives the rows as they are shown now.
    std::function<RowSet()> shownRows() const;

    int columnCount(const QModelIndex &parent = {}) const override
    {
        return parent.isValid() ? 0 : int(m_rows.columns().size());
    }
    QVariant data(const QModelIndex &index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    bool canFetchMore(const QModelIndex &parent) const override;
    void fetchMore(const QModelIndex &parent) override;

    Fields fields() const override { return m_rows.columns(); }
    void fetchRows(const QList<int> &rows, const RowsHandler &handler) override;
    /// Reads the rest first, so that the export is whole.
    void withStream(const StreamHandler &handler) override;

signals:
    void fetched();
    /// The latest rows, filter and sorting are shown.
    void arranged();

protected:
    int availableRows() const override { return int(m_order ? m_order->size() : m_rows.rowCount()); }

private:
    void arrange();
    void showLatest(const std::optional<RowOrder> &order);

    RowSet m_rows;
    RowsLook m_look;
    std::pair<RowSet, RowsLook> m_latest; ///< Shown once it has been arranged.
    std::optional<RowOrder> m_order;      ///< Nothing for all rows in their own order.
    QString m_filter;
    SortKey m_sort;
    MoreRows m_more;
    QString m_whyCutShort;
    bool m_showsTypes = false;
    Request m_request;
    StreamHandler m_waitingForAll;
};

} // namespace rowcall
