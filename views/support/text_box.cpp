#include "views/support/text_box.h"

#include "views/theme/theme.h"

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

void TextBox::focusOutEvent(QFocusEvent *event)
{
    QPlainTextEdit::focusOutEvent(event);
    if (event->reason() != Qt::PopupFocusReason && document()->isModified()) {
        document()->setModified(false);
        emit edited(toPlainText());
    }
}

} // namespace rowcall
