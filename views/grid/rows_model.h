#pragma once

#include "views/grid/grid_model.h"
#include "views/support/background.h"

namespace rowcall {

/// Rows to read, such as a query's result. More are fetched as the view reaches the end.
class RowsModel final : public GridModel
{
    Q_OBJECT

public:
    /// Gives the rows after the first `loaded`, on any thread; none at the end.
    using MoreRows = std::function<RowSet(qsizetype loaded, const std::stop_token &)>;

    using GridModel::GridModel;

    void setRows(const RowSet &rows, MoreRows more = {});
    const RowSet &rows() const { return m_rows; }
    bool hasMore() const { return bool(m_more); }
    bool isFetching() const { return m_request.isRunning(); }
    /// Gives up the rows that have not been read. An export then fails with `reason`.
    void cutShort(const QString &reason);
    bool isCutShort() const { return !m_whyCutShort.isEmpty(); }
    void showTypes() { m_showsTypes = true; }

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

protected:
    int availableRows() const override { return int(m_rows.rowCount()); }

private:
    RowSet m_rows;
    MoreRows m_more;
    QString m_whyCutShort;
    bool m_showsTypes = false;
    Request m_request;
    StreamHandler m_waitingForAll;
};

} // namespace rowcall
