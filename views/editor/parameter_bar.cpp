#include "views/editor/parameter_bar.h"

namespace rowcall {

ParameterBar::ParameterBar()
{
    setFrameShape(NoFrame);
    setWidgetResizable(true);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFocusPolicy(Qt::NoFocus);
    setFixedHeight(theme::barHeight + theme::small);
    hide();
}

void ParameterBar::setParameters(const Parameters &defaults)
{
    if (std::exchange(m_defaults, defaults) == defaults)
        return;
    m_fields.clear();
    auto *bar = new Bar(Tone::Sunken);
    bar->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Preferred);
    for (const Parameter &parameter : defaults) {
        auto *name = new Label(parameter.key, Tone::Muted);
        name->setMinimumWidth(name->sizeHint().width());
        auto *field = new QLineEdit(m_typed.value(parameter.key, parameter.value));
        field->setAccessibleName(parameter.key);
        field->setFixedWidth(160);
        connect(field, &QLineEdit::textEdited, this,
                [this, key = parameter.key](const QString &text) { m_typed[key] = text; });
        connect(field, &QLineEdit::returnPressed, this, &ParameterBar::returnPressed);
        m_fields << field;
        bar->add({name, field});
        bar->row()->addSpacing(theme::small);
    }
    bar->add({nullptr});
    setWidget(bar);
    setVisible(!defaults.isEmpty());
}

NamedValues ParameterBar::values() const
{
    NamedValues values;
    for (const auto &[key, value] : m_defaults) {
        if (m_typed.contains(key) || !value.isNull())
            values.emplace_back(key, Value::text(m_typed.value(key, value)));
    }
    return values;
}

bool ParameterBar::focusBlankField()
{
    const NamedValues filled = values();
    for (QLineEdit *field : std::as_const(m_fields)) {
        if (!findValue(filled, field->accessibleName())) {
            field->setFocus();
            return true;
        }
    }
    return false;
}

} // namespace rowcall
