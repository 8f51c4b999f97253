#include "views/inspector/transaction_form.h"

#include <QCheckBox>

namespace rowcall {

namespace {

class TransactionForm final : public Form
{
public:
    explicit TransactionForm(const InspectorContext &context)
        : Form(context)
        , m_alone(makeSwitch(Tr::tr("Commit this step by itself"),
                             [this](bool isOn) {
                                 editTask(Tr::tr("Change when the step commits"),
                                          [isOn](Task &task) { task.commitsAlone = isOn; });
                             }))
        , m_note((new Label({}, Tone::Muted))->wrapped())
    {
        addWidget(holding(column({m_alone, m_note}, 0, theme::tiny)));
    }

protected:
    bool appliesTo(const Task *task) const override
    {
        return task && task->isNested() && job().stepsOf(task->parent).size() > 1;
    }

    void load() override
    {
        m_alone->setChecked(task().commitsAlone);
        const std::optional<QStringList> steps = context().insight.steps().transactionOf(task().key);
        const bool neverShares = steps && steps->isEmpty();
        m_alone->setVisible(!neverShares || task().commitsAlone);
        m_note->showText(
            !steps ? QString()
            : steps->size() > 1
                ? Tr::tr("One transaction: %1. If one fails, the others are undone.").arg(steps->join(", "))
                : Tr::tr("It shares no transaction, so its work stays if a later step fails."));
    }

private:
    QCheckBox *m_alone;
    Label *m_note;
};

} // namespace

Form *makeTransactionForm(const InspectorContext &context)
{
    return new TransactionForm(context);
}

} // namespace rowcall
