#pragma once

#include "views/grid/grid_view.h"
#include "views/inspector/form.h"
#include "views/inspector/literal_inputs_model.h"

namespace rowcall {

/// A For each's inputs, concurrency and nested task.
class LoopForm final : public Form
{
    Q_OBJECT

public:
    explicit LoopForm(const InspectorContext &context);

protected:
    bool appliesTo(const Task *task) const override { return task && task->isLoop(); }
    void load() override;

private:
    QWidget *buildLiteralGrid();
    void setInputs(const QString &inputs);

    QComboBox *m_source;
    QLineEdit *m_reference;
    LiteralInputsModel *m_literals;
    QWidget *m_literalGrid;
    QSpinBox *m_concurrency;
    QSpinBox *m_stopAfter;
    QCheckBox *m_oneByOne;
    QPushButton *m_addNested;
    QString m_taskWithReferenceField;
};

} // namespace rowcall
