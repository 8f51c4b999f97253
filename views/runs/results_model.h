#pragma once

#include "model/data/row_order.h"
#include "model/history/combined_result.h"
#include "views/grid/grid_model.h"
#include "views/support/background.h"

namespace rowcall {

/// A loop's combined result, filtered and sorted in the background. The gap of an iteration that has not
/// succeeded says why it is one.
class ResultsModel final : public GridModel
{
    Q_OBJECT

public:
    using GridModel::GridModel;

    void setResult(const CombinedResult &result);
    void setFilter(const QString &text);
    /// As a click on the header does.
    void sortBySection(int section);

    const CombinedResult &result() const { return m_result; }
    /// The rows that pass the filter, in their order.
    const RowOrder &order() const { return m_order; }
    int iterationAt(int row) const { return m_result.origins.at(m_order.at(size_t(row))).iteration; }
    /// A function for any thread that gives the rows as they are shown now.
    std::function<RowSet()> shownRows() const;

    int columnCount(const QModelIndex &parent = {}) const override;
    QVariant data(const QModelIndex &index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    Fields fields() const override { return m_result.rows.columns(); }
    void fetchRows(const QList<int> &rows, const RowsHandler &handler) override;
    void withStream(const StreamHandler &handler) override;

signals:
    void arranged();

protected:
    int availableRows() const override { return int(m_order.size()); }

private:
    void arrange();

    CombinedResult m_latest; ///< Becomes m_result when it has been arranged.
    CombinedResult m_result;
    RowOrder m_order;
    QString m_filter;
    SortKey m_sort;
    Request m_request;
};

} // namespace rowcall
