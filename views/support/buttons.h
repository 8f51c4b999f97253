#pragma once

#include <QPushButton>

namespace rowcall {

enum class ButtonLook { Normal, Primary, Icon, Link };

QPushButton *makeButton(const QString &text, const QString &icon = {}, ButtonLook look = ButtonLook::Normal);
/// A button that triggers `action` and follows its state. It shows the action's text unless given its own.
QPushButton *makeButton(QAction *action, ButtonLook look = ButtonLook::Normal, const QString &text = {});
/// Like makeButton(), but hidden while the action is disabled.
QPushButton *makeButtonWhileEnabled(QAction *action, const QString &text = {});
/// Makes Escape click `button` while the focus is in `scope`.
void clickOnEscape(QPushButton *button, QWidget *scope);

/// A menu that deletes itself. A null action is a line.
void popUpMenu(QWidget *parent, const QList<QAction *> &actions, QPoint globalPoint);

} // namespace rowcall
