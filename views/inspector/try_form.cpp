#include "views/inspector/try_form.h"

#include "views/inspector/try_dialog.h"

namespace rowcall {

namespace {

class TryForm final : public Form
{
public:
    explicit TryForm(const InspectorContext &context)
        : Form(context)
        , m_try(makeButton(context.commands.offer(Cmd::TryTask, this, [this] { start(); })))
        , m_row(makeNumberField(1, 1, {}, [this](int number) { this->context().insight.chooseRow(number); }))
        , m_rowChooser(holding(row({new Label(Tr::tr("Preview row"), Tone::Muted), m_row})))
    {
        m_row->setAccessibleName(Tr::tr("Row to preview"));
        m_row->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
        m_row->setFixedWidth(76);
        addWidget(holding(row({m_try, nullptr, m_rowChooser})));
    }

protected:
    bool appliesTo(const Task *task) const override
    {
        if (task && task->isLoop())
            return job().stepsOf(task->key).size() > 1;
        return task && (task->isNested() || task->type->has(TaskType::CanBeTried));
    }

    void load() override
    {
        const JobInsight &insight = context().insight;
        const QSignalBlocker quiet(m_row);
        m_row->setMaximum(
            std::max(1, int(insight.previews().loops.value(task().outerKey()).inputs.rows.rowCount())));
        setNumber(m_row, insight.chosenRow(task().outerKey()));
        m_rowChooser->setVisible(isInLoop());
        m_try->setVisible(task().isLoop() || task().type->has(TaskType::CanBeTried));
        m_try->setText(isInLoop() ? Tr::tr("Try with row %1").arg(m_row->value()) : Tr::tr("Try this task"));
    }

private:
    bool isInLoop() const { return task().isLoop() || task().isNested(); }
    void start() { tryTask(this, context(), task().key, isInLoop() ? m_row->value() : 0); }

    QPushButton *m_try;
    QSpinBox *m_row;
    QWidget *m_rowChooser;
};

} // namespace

Form *makeTryForm(const InspectorContext &context)
{
    return new TryForm(context);
}

} // namespace rowcall
