#pragma once

#include "model/job/literal_inputs.h"
#include "views/grid/grid_model.h"

namespace rowcall {

/// A For each's typed-in inputs, with a blank last row.
class LiteralInputsModel final : public GridModel
{
    Q_OBJECT

public:
    const LiteralInputs &inputs() const { return m_inputs; }
    void setInputs(const LiteralInputs &inputs);

    /// Writes typed texts from `corner` on, adding rows as needed.
    void write(const QModelIndex &corner, const QList<TextRow> &texts);
    void removeInputs(const QList<int> &rows);
    /// The first name goes to the column of a plain list. Throws for a name that cannot be had.
    void addColumn(const QString &name);
    void renameColumn(int column, const QString &name);
    void dropColumn(int column);

    int columnCount(const QModelIndex &parent = {}) const override
    {
        return parent.isValid() ? 0 : int(m_inputs.columns.size());
    }
    QVariant data(const QModelIndex &index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    Qt::ItemFlags flags(const QModelIndex &index) const override;
    bool setData(const QModelIndex &index, const QVariant &value, int role) override;

signals:
    void edited(const QString &json);

protected:
    int availableRows() const override { return int(m_inputs.rows.size()) + 1; }

private:
    void publish(const LiteralInputs &inputs);

    LiteralInputs m_inputs;
};

} // namespace rowcall
