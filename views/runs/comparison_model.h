#pragma once

#include "model/history/comparison.h"
#include "views/grid/grid_model.h"

namespace rowcall {

/// The rows in which two runs differ: the kind of change, the keys, and the values side by side.
class ComparisonModel final : public GridModel
{
    Q_OBJECT

public:
    using GridModel::GridModel;

    void setComparison(const Comparison &comparison);

    int columnCount(const QModelIndex &parent = {}) const override;
    QVariant data(const QModelIndex &index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    Fields fields() const override;
    void fetchRows(const QList<int> &rows, const RowsHandler &handler) override;
    void withStream(const StreamHandler &handler) override;

protected:
    int availableRows() const override { return int(m_comparison.rows.rowCount()); }

private:
    Comparison m_comparison;
};

} // namespace rowcall
