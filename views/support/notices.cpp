#include "views/support/notices.h"

namespace rowcall {

Banner::Banner()
    : m_text((new Label)->wrapped())
{
    m_text->setContentsMargins(0, theme::small, 0, theme::small);
    row()->addWidget(m_text, 1);
    hide();
}

void Banner::showMessage(const QString &text, Tone fill, const QList<Choice> &choices)
{
    for (QPushButton *button : std::exchange(m_buttons, {})) {
        button->hide();
        button->deleteLater();
    }
    for (const auto &[title, handler] : choices) {
        m_buttons << makeButton(title);
        connect(m_buttons.last(), &QPushButton::clicked, this, handler);
        add({m_buttons.last()});
    }
    m_text->setText(text);
    setFill(fill);
    if (parentWidget())
        setVisible(!text.isEmpty());
}

EmptyState::EmptyState(const QString &icon, const QString &title, const QString &explanation,
                       const QList<QWidget *> &buttons)
    : m_title(new Label(title, Tone::Text, QFont::DemiBold, 2))
    , m_explanation((new Label(explanation, Tone::Muted))->wrapped())
{
    m_title->setAlignment(Qt::AlignCenter);
    m_explanation->setAlignment(Qt::AlignCenter);
    QHBoxLayout *buttonRow = row({nullptr}, theme::small);
    for (QWidget *button : buttons)
        buttonRow->addWidget(button);
    buttonRow->addStretch(1);
    QWidget *picture =
        holding(row({nullptr, new IconLabel(theme::icon(icon, Tone::StrongBorder), 36), nullptr}));
    QWidget *content = holding(
        column({nullptr, picture, m_title, m_explanation, holding(buttonRow), nullptr}, 0, theme::small));
    content->setMaximumWidth(480);
    QHBoxLayout *layout = row({nullptr, nullptr}, theme::large);
    layout->insertWidget(1, content, 100);
    setLayout(layout);
}

void EmptyState::setText(const QString &title, const QString &explanation)
{
    m_title->setText(title);
    m_explanation->setText(explanation);
}

} // namespace rowcall
