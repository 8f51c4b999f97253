#include "views/support/buttons.h"

#include "views/support/typing.h"
#include "views/theme/theme.h"

#include <QAction>
#include <QMenu>
#include <QShortcut>

namespace rowcall {

QPushButton *makeButton(const QString &text, const QString &icon, ButtonLook look)
{
    auto *button = new QPushButton(look == ButtonLook::Icon ? QString() : text);
    button->setAccessibleName(text);
    // A click leaves the focus where the user is working.
    button->setFocusPolicy(Qt::TabFocus);
    QObject::connect(button, &QPushButton::clicked, finishTyping);
    button->setAutoDefault(false);
    button->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    button->setFlat(look == ButtonLook::Icon || look == ButtonLook::Link);
    if (!icon.isEmpty())
        button->setIcon(theme::icon(icon, look == ButtonLook::Primary ? Tone::OnAccent : Tone::Text));
    if (look == ButtonLook::Icon)
        button->setToolTip(text);
    if (look == ButtonLook::Link)
        button->setForegroundRole(QPalette::Link);
    if (look == ButtonLook::Primary) {
        button->setDefault(true);
        button->setFont(theme::font(QFont::DemiBold));
    }
    return button;
}

QPushButton *makeButton(QAction *action, ButtonLook look, const QString &text)
{
    QPushButton *button =
        makeButton(text.isEmpty() ? action->iconText().remove(u'…') : text, action->icon().name(), look);
    button->setToolTip(action->toolTip());
    button->setEnabled(action->isEnabled());
    QObject::connect(button, &QPushButton::clicked, action, &QAction::trigger);
    QObject::connect(action, &QAction::enabledChanged, button, &QWidget::setEnabled);
    return button;
}

QPushButton *makeButtonWhileEnabled(QAction *action, const QString &text)
{
    QPushButton *button = makeButton(action, ButtonLook::Normal, text);
    if (!action->isEnabled())
        button->hide();
    QObject::connect(action, &QAction::enabledChanged, button, &QWidget::setVisible);
    return button;
}

void clickOnEscape(QPushButton *button, QWidget *scope)
{
    new QShortcut(Qt::Key_Escape, scope, button, &QPushButton::click, Qt::WidgetWithChildrenShortcut);
}

void popUpMenu(QWidget *parent, const QList<QAction *> &actions, QPoint globalPoint)
{
    auto *menu = new QMenu(parent);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (QAction *action : actions) {
        if (action)
            menu->addAction(action);
        else
            menu->addSeparator();
    }
    menu->popup(globalPoint);
}

} // namespace rowcall
