#include "views/inspector/condition_form.h"

#include "views/inspector/reference_completer.h"
#include "views/support/dialog.h"

namespace rowcall {
namespace {

class ConditionForm final : public Form
{
public:
    explicit ConditionForm(const InspectorContext &context)
        : Form(context)
        , m_left(makeTextField(setter("left")))
        , m_operator(makeChoiceField(setter("op")))
        , m_right(makeTextField(setter("right")))
    {
        for (QLineEdit *side : {m_left, m_right}) {
            side->setPlaceholderText(Tr::tr("A value, or {{ for a reference"));
            completeReferences(side, [this] { return referencesFor(this->context(), task().key); });
        }
        addField(holding(column({labelled(Tr::tr("If"), m_left), labelled(Tr::tr("Operator"), m_operator),
                                 labelled(Tr::tr("Compared with"), m_right)},
                                0, theme::medium)),
                 Problem::Field::Setting, m_left);
    }

protected:
    bool appliesTo(const Task *task) const override { return task && task->isCondition(); }

    void load() override
    {
        Choices operators;
        for (const auto &[name, label] : task().type->setting("op")->choices)
            operators.append({label, name});
        setText(m_left, task().text("left"));
        setChoices(m_operator, operators, task().text("op"));
        setText(m_right, task().text("right"));
    }

private:
    std::function<void(const QString &)> setter(const QString &part)
    {
        return [this, part](const QString &text) {
            editTask(Tr::tr("Change condition"), [&](Task &task) { task.settings.setText(part, text); });
        };
    }

    QLineEdit *m_left;
    QComboBox *m_operator;
    QLineEdit *m_right;
};

} // namespace

Form *makeConditionForm(const InspectorContext &context)
{
    return new ConditionForm(context);
}

} // namespace rowcall
