#pragma once

#include "views/grid/grid_view.h"
#include "views/inspector/form.h"
#include "views/inspector/parameter_model.h"

namespace rowcall {

/// The parameter grid. For a task it also maps columns, previews the values of one row, and tries that row.
class ParameterForm final : public Form
{
    Q_OBJECT

public:
    ParameterForm(const InspectorContext &context, bool isForJob);

    /// Previews the input that has these values, if the loop's preview has it.
    void chooseRow(const QStringList &columns, const TextRow &values);

protected:
    bool appliesTo(const Task *task) const override
    {
        return m_isForJob ? !task : task && task->type->hasParameters();
    }
    void load() override;

private:
    void buildTryRow();
    QStringList missingParameters() const;
    void mapColumns();
    void refreshPreview();
    void fitColumns();

    bool m_isForJob;
    ParameterModel *m_model;
    GridView *m_grid;
    QPushButton *m_map;
    QPushButton *m_try = nullptr;
    QSpinBox *m_row = nullptr;
    QWidget *m_rowChooser = nullptr;
    Request m_previewRequest;
};

} // namespace rowcall
