#include "views/support/typing.h"

#include <QApplication>
#include <QPointer>
#include <QWidget>

namespace rowcall {

void finishTyping()
{
    const QPointer<QWidget> focus = QApplication::focusWidget();
    if (!focus)
        return;
    const QPointer<QWidget> parent = focus->parentWidget();
    focus->clearFocus();
    // A cell's editor has closed by now, and leaves the focus to its grid.
    if (QWidget *next = focus && focus->isVisible() ? focus : parent)
        next->setFocus();
}

} // namespace rowcall
