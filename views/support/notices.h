#pragma once

#include "views/support/widgets.h"

namespace rowcall {

/// A message that stays where it applies, with buttons for what can be done about it. Hidden while it has
/// none.
class Banner final : public Bar
{
public:
    using Choice = std::pair<QString, std::function<void()>>;

    Banner();

    void showMessage(const QString &text, Tone fill = Tone::DangerFill, const QList<Choice> &choices = {});
    QString text() const { return m_text->text(); }

private:
    Label *m_text;
    QList<QPushButton *> m_buttons;
};

/// What a page shows when it has nothing else: why, and what to do next.
class EmptyState final : public QWidget
{
public:
    EmptyState(const QString &icon, const QString &title, const QString &explanation,
               const QList<QWidget *> &buttons = {});

    void setText(const QString &title, const QString &explanation);

private:
    Label *m_title;
    Label *m_explanation;
};

} // namespace rowcall
