#include "views/support/text_box.h"

#include "views/theme/theme.h"

#include <QApplication>
#include <QStyleOptionFrame>
#include <QStylePainter>

namespace rowcall {

TextBox::TextBox(int lines)
{
    setTabChangesFocus(true);
    setFixedHeight(lines * fontMetrics().lineSpacing() + theme::large);
    // The frame of a line edit, which event() paints.
    setFrameShape(NoFrame);
    setViewportMargins(theme::tiny, 2, 2, 2);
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
    if (event->type() == QEvent::FocusIn || event->type() == QEvent::FocusOut)
        QWidget::update();
    if (event->type() == QEvent::Paint) {
        QStyleOptionFrame frame;
        frame.initFrom(this);
        frame.lineWidth = 1;
        QStylePainter(this).drawPrimitive(QStyle::PE_PanelLineEdit, frame);
    }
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
