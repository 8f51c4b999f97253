#include "views/support/text_box.h"

#include "views/theme/theme.h"

#include <QApplication>

namespace rowcall {

TextBox::TextBox(int lines)
{
    setTabChangesFocus(true);
    setFixedHeight(lines * fontMetrics().lineSpacing() + theme::large);
}

void TextBox::showText(const QString &text)
{
    if (document()->isModified() || toPlainText() == text)
        return;
    const QSignalBlocker quiet(this);
    setPlainText(text);
    document()->setModified(false);
}

bool TextBox::event(QEvent *event)
{
    // While a list of completions is open, Enter and Tab are its shortcuts.
    if (event->type() == QEvent::ShortcutOverride && QApplication::activePopupWidget())
        return false;
    return QPlainTextEdit::event(event);
}

void TextBox::focusOutEvent(QFocusEvent *event)
{
    QPlainTextEdit::focusOutEvent(event);
    if (event->reason() != Qt::PopupFocusReason && document()->isModified()) {
        document()->setModified(false);
        emit edited(toPlainText());
    }
}

} // namespace rowcall
