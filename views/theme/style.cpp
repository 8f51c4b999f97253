#include "views/theme/style.h"

#include <QAbstractItemView>
#include <QAbstractSpinBox>
#include <QComboBox>
#include <QPainter>
#include <QStyleOption>

namespace rowcall {
namespace {

using theme::color;

constexpr int arrowWidth = 24;
constexpr int iconGap = 6;

void drawIcon(QPainter *painter, const QRect &area, const QIcon &icon, bool enabled, int size = 14)
{
    const QRect rect = QStyle::alignedRect(Qt::LeftToRight, Qt::AlignCenter, {size, size}, area);
    icon.paint(painter, rect, Qt::AlignCenter, enabled ? QIcon::Normal : QIcon::Disabled);
}

bool has(const QStyleOption *option, QStyle::StateFlag flag)
{
    return option->state.testFlag(flag);
}

bool asksFor(const QWidget *widget, const char *variant)
{
    return widget && widget->property(variant).toBool();
}

bool hasKeyboardFocus(const QStyleOption *option)
{
    return has(option, QStyle::State_HasFocus) && has(option, QStyle::State_KeyboardFocusChange);
}

bool isPrimary(const QStyleOptionButton *button)
{
    return button->features.testFlag(QStyleOptionButton::DefaultButton) && has(button, QStyle::State_Enabled);
}

void drawButton(const QStyleOptionButton *button, QPainter *painter)
{
    const bool pressed = has(button, QStyle::State_Sunken);
    const bool hovered = has(button, QStyle::State_MouseOver) && has(button, QStyle::State_Enabled);
    const bool flat = button->features.testFlag(QStyleOptionButton::Flat);
    QColor fill = pressed   ? color(Tone::Border)
                  : hovered ? color(Tone::Hover)
                  : flat    ? QColor()
                            : color(Tone::Surface);
    QColor border = flat ? QColor() : color(Tone::Border);
    if (has(button, QStyle::State_On))
        border = fill = color(Tone::Selection);
    if (isPrimary(button))
        border = fill = color(Tone::Accent).darker(pressed ? 120 : hovered ? 110 : 100);
    if (hasKeyboardFocus(button))
        border = color(isPrimary(button) ? Tone::Text : Tone::Accent);
    drawBox(painter, button->rect, fill, border);
}

int contentWidth(const QStyleOptionButton *button)
{
    const int text =
        button->text.isEmpty() ? 0 : button->fontMetrics.size(Qt::TextShowMnemonic, button->text).width();
    const int icon = button->icon.isNull() ? 0 : button->iconSize.width();
    return text + icon + (text > 0 && icon > 0 ? iconGap : 0);
}

void drawButtonLabel(const QStyleOptionButton *button, QPainter *painter, const QWidget *widget)
{
    const bool enabled = has(button, QStyle::State_Enabled);
    QRect area = button->rect;
    const int indent = button->features.testFlag(QStyleOptionButton::Flat) ? 0 : theme::small + 1;
    area.setLeft(area.left()
                 + (asksFor(widget, Style::startsAtLeft)
                        ? indent
                        : std::max(0, (area.width() - contentWidth(button)) / 2)));
    if (!button->icon.isNull()) {
        const int size = button->iconSize.width();
        drawIcon(painter, QRect(area.left(), area.top(), size, area.height()), button->icon, enabled, size);
        area.setLeft(area.left() + size + iconGap);
    }
    const QPalette::ColorRole role = widget && enabled ? widget->foregroundRole() : QPalette::ButtonText;
    painter->setPen(isPrimary(button) ? color(Tone::OnAccent) : button->palette.color(role));
    painter->drawText(
        area, Qt::AlignVCenter | Qt::AlignLeft | Qt::TextHideMnemonic,
        button->fontMetrics.elidedText(button->text, Qt::ElideRight, area.width(), Qt::TextShowMnemonic));
}

void drawField(const QStyleOption *option, QPainter *painter)
{
    const Tone border = has(option, QStyle::State_HasFocus)    ? Tone::Accent
                        : has(option, QStyle::State_MouseOver) ? Tone::StrongBorder
                                                               : Tone::Border;
    drawBox(painter, option->rect, color(has(option, QStyle::State_Enabled) ? Tone::Surface : Tone::Sunken),
            color(border));
}

void drawCheckBox(const QStyleOption *option, QPainter *painter)
{
    const QRect box = QStyle::alignedRect(Qt::LeftToRight, Qt::AlignCenter, {15, 15}, option->rect);
    const bool checked = has(option, QStyle::State_On);
    const QColor accent = color(has(option, QStyle::State_Enabled) ? Tone::Accent : Tone::StrongBorder);
    drawBox(painter, box, checked ? accent : color(Tone::Surface),
            checked || hasKeyboardFocus(option) ? accent : color(Tone::Muted), 4);
    if (checked || has(option, QStyle::State_NoChange))
        drawIcon(painter, box,
                 checked ? theme::icon("check", Tone::OnAccent) : theme::icon("minus", Tone::Muted), true,
                 11);
}

void drawTab(const QStyleOptionTab *tab, QPainter *painter)
{
    const bool selected = has(tab, QStyle::State_Selected);
    if (selected)
        painter->fillRect(tab->rect.adjusted(theme::small,
                                             tab->rect.height() - (hasKeyboardFocus(tab) ? 4 : 2),
                                             -theme::small, 0),
                          color(Tone::Accent));
    painter->save();
    painter->setFont(theme::font(selected ? QFont::DemiBold : QFont::Normal));
    painter->setPen(color(selected || has(tab, QStyle::State_MouseOver) ? Tone::Text : Tone::Muted));
    painter->drawText(tab->rect, Qt::AlignCenter | Qt::TextHideMnemonic, tab->text);
    painter->restore();
}

bool isInside(const QWidget *widget, const QMetaObject &parentClass)
{
    return widget && parentClass.cast(widget->parentWidget());
}

} // namespace

void drawBox(QPainter *painter, const QRectF &rect, const QColor &fill, const QColor &border, qreal radius,
             qreal borderWidth)
{
    const qreal inset = border.isValid() ? borderWidth / 2 : 0;
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    painter->setPen(border.isValid() ? QPen(border, borderWidth) : QPen(Qt::NoPen));
    painter->setBrush(fill.isValid() ? QBrush(fill) : QBrush());
    painter->drawRoundedRect(rect.adjusted(inset, inset, -inset, -inset), radius, radius);
    painter->restore();
}

Style::Style()
    : QProxyStyle("Fusion")
{
}

void Style::drawPrimitive(PrimitiveElement element, const QStyleOption *option, QPainter *painter,
                          const QWidget *widget) const
{
    const bool enabled = has(option, State_Enabled);
    switch (element) {
    case PE_PanelButtonTool:
        if (enabled
            && (has(option, State_MouseOver) || has(option, State_Sunken) || has(option, State_On)
                || hasKeyboardFocus(option)))
            drawBox(painter, option->rect, color(Tone::Hover),
                    hasKeyboardFocus(option) ? color(Tone::Accent) : QColor());
        return;
    case PE_PanelLineEdit:
        if (const auto *frame = qstyleoption_cast<const QStyleOptionFrame *>(option);
            frame && frame->lineWidth > 0)
            drawField(option, painter);
        else if (!isInside(widget, QComboBox::staticMetaObject)
                 && !isInside(widget, QAbstractSpinBox::staticMetaObject))
            drawBox(painter, option->rect, color(Tone::Surface), color(Tone::Accent), 2, 2);
        return;
    case PE_IndicatorCheckBox:
    case PE_IndicatorItemViewItemCheck:
        drawCheckBox(option, painter);
        return;
    case PE_IndicatorBranch:
        if (has(option, State_Children))
            drawIcon(painter, option->rect,
                     theme::icon(has(option, State_Open) ? "chevron-down" : "chevron-right", Tone::Muted),
                     enabled, 12);
        return;
    case PE_Frame:
    case PE_FrameMenu:
    case PE_PanelMenu:
        drawBox(painter, option->rect, element == PE_PanelMenu ? color(Tone::Surface) : QColor(),
                color(element == PE_Frame ? Tone::Border : Tone::StrongBorder), 0);
        return;
    case PE_PanelItemViewRow:
    case PE_PanelItemViewItem:
        if (const auto *item = qstyleoption_cast<const QStyleOptionViewItem *>(option);
            item && !asksFor(widget, drawsOwnRows)) {
            painter->fillRect(item->rect, item->backgroundBrush);
            // A cell that is marked as edited or wrong stays so while it is selected.
            QColor selection =
                color(item->backgroundBrush.style() == Qt::NoBrush ? Tone::Selection : Tone::Accent);
            selection.setAlphaF(item->backgroundBrush.style() == Qt::NoBrush ? 1.0F : 0.12F);
            if (has(option, State_Selected))
                painter->fillRect(item->rect, selection);
        }
        return;
    case PE_FrameFocusRect:
    case PE_FrameTabBarBase:
    case PE_FrameStatusBarItem:
    case PE_PanelScrollAreaCorner:
        return;
    default:
        QProxyStyle::drawPrimitive(element, option, painter, widget);
    }
}

void Style::drawControl(ControlElement element, const QStyleOption *option, QPainter *painter,
                        const QWidget *widget) const
{
    switch (element) {
    case CE_PushButton: {
        QStyleOptionButton button = *qstyleoption_cast<const QStyleOptionButton *>(option);
        drawButton(&button, painter);
        if (button.features.testFlag(QStyleOptionButton::HasMenu)) {
            const bool alone = contentWidth(&button) == 0;
            drawIcon(painter,
                     alone ? button.rect
                           : button.rect.adjusted(button.rect.width() - arrowWidth - theme::tiny, 0, 0, 0),
                     theme::icon("chevron-down", isPrimary(&button) ? Tone::OnAccent : Tone::Text),
                     has(option, State_Enabled));
            button.rect.adjust(0, 0, -theme::large, 0);
        }
        drawButtonLabel(&button, painter, widget);
        return;
    }
    case CE_TabBarTab:
        drawTab(qstyleoption_cast<const QStyleOptionTab *>(option), painter);
        return;
    case CE_ComboBoxLabel: {
        QStyleOptionComboBox box = *qstyleoption_cast<const QStyleOptionComboBox *>(option);
        if (asksFor(widget, showsFirstPart)) {
            box.currentText = box.currentText.section(" · ", 0, 0);
            box.currentIcon = {};
        }
        box.currentText = box.fontMetrics.elidedText(box.currentText, Qt::ElideRight,
                                                     box.rect.width() - arrowWidth - theme::medium);
        QProxyStyle::drawControl(element, &box, painter, widget);
        return;
    }
    case CE_Splitter:
        painter->fillRect(option->rect, color(Tone::Border));
        return;
    case CE_HeaderSection:
    case CE_HeaderEmptyArea:
    case CE_MenuBarEmptyArea:
        painter->fillRect(option->rect, color(Tone::Sunken));
        if (widget)
            painter->fillRect(QRect(option->rect.left(), widget->height() - 1, option->rect.width(), 1),
                              color(Tone::Border));
        return;
    case CE_MenuBarItem:
        drawControl(CE_MenuBarEmptyArea, option, painter, widget);
        if (has(option, State_Selected))
            drawBox(painter, option->rect.adjusted(0, 2, 0, -3), color(Tone::Selection), {}, 4);
        painter->setPen(color(Tone::Text));
        painter->drawText(option->rect, Qt::AlignCenter | Qt::TextHideMnemonic,
                          qstyleoption_cast<const QStyleOptionMenuItem *>(option)->text);
        return;
    default:
        QProxyStyle::drawControl(element, option, painter, widget);
    }
}

void Style::drawComplexControl(ComplexControl control, const QStyleOptionComplex *option, QPainter *painter,
                               const QWidget *widget) const
{
    const bool enabled = has(option, State_Enabled);
    const auto partRect = [&](SubControl part) { return subControlRect(control, option, part, widget); };
    switch (control) {
    case CC_ComboBox:
        drawField(option, painter);
        drawIcon(painter, partRect(SC_ComboBoxArrow), theme::icon("chevron-down"), enabled);
        return;
    case CC_SpinBox:
        drawField(option, painter);
        drawIcon(painter, partRect(SC_SpinBoxUp).translated(-2, 2), theme::icon("chevron-up", Tone::Muted),
                 enabled, 12);
        drawIcon(painter, partRect(SC_SpinBoxDown).translated(-2, -2),
                 theme::icon("chevron-down", Tone::Muted), enabled, 12);
        return;
    case CC_ScrollBar:
        painter->fillRect(option->rect, option->palette.color(QPalette::Window));
        drawBox(painter, partRect(SC_ScrollBarSlider).adjusted(3, 3, -3, -3),
                color(has(option, State_MouseOver) ? Tone::Muted : Tone::StrongBorder), {}, 3);
        return;
    default:
        QProxyStyle::drawComplexControl(control, option, painter, widget);
    }
}

QSize Style::sizeFromContents(ContentsType type, const QStyleOption *option, const QSize &size,
                              const QWidget *widget) const
{
    const QSize base = QProxyStyle::sizeFromContents(type, option, size, widget);
    switch (type) {
    case CT_PushButton: {
        const auto *button = qstyleoption_cast<const QStyleOptionButton *>(option);
        const int padding =
            button->text.isEmpty() || button->features.testFlag(QStyleOptionButton::Flat) ? 7 : theme::medium;
        return {contentWidth(button) + 2 * padding
                    + (button->features.testFlag(QStyleOptionButton::HasMenu) ? theme::large : 0),
                theme::controlHeight};
    }
    case CT_LineEdit:
    case CT_SpinBox:
    case CT_ComboBox:
        return {base.width() + theme::medium, theme::controlHeight};
    case CT_TabBarTab:
        return {
            option->fontMetrics.horizontalAdvance(qstyleoption_cast<const QStyleOptionTab *>(option)->text)
                + 30,
            theme::barHeight - 1};
    case CT_MenuItem:
        return qstyleoption_cast<const QStyleOptionMenuItem *>(option)->menuItemType
                       == QStyleOptionMenuItem::Separator
                   ? base
                   : QSize(base.width() + theme::large, 26);
    case CT_ItemViewItem:
        return {base.width(), std::max(base.height(), 26)};
    default:
        return base;
    }
}

QRect Style::subElementRect(SubElement element, const QStyleOption *option, const QWidget *widget) const
{
    const QRect rect = QProxyStyle::subElementRect(element, option, widget);
    // Cells have wide margins, which would stand twice between an icon and its word.
    const auto *item = qstyleoption_cast<const QStyleOptionViewItem *>(option);
    if (element == SE_ItemViewItemText && item
        && item->features & (QStyleOptionViewItem::HasDecoration | QStyleOptionViewItem::HasCheckIndicator))
        return rect.adjusted(-theme::small - 2, 0, 0, 0);
    return element == SE_LineEditContents ? rect.adjusted(6, 0, -6, 0) : rect;
}

QRect Style::subControlRect(ComplexControl control, const QStyleOptionComplex *option, SubControl part,
                            const QWidget *widget) const
{
    const QRect rect = option->rect;
    if (control == CC_ComboBox && part == SC_ComboBoxArrow)
        return rect.adjusted(rect.width() - arrowWidth - 2, 0, -2, 0);
    if (control == CC_ComboBox && part == SC_ComboBoxEditField) {
        const bool editable = qstyleoption_cast<const QStyleOptionComboBox *>(option)->editable;
        return rect.adjusted(editable ? 1 : theme::small, 1, -arrowWidth, -1);
    }
    return QProxyStyle::subControlRect(control, option, part, widget);
}

int Style::pixelMetric(PixelMetric metric, const QStyleOption *option, const QWidget *widget) const
{
    switch (metric) {
    case PM_SplitterWidth:
    case PM_MenuPanelWidth:
        return 1;
    case PM_ScrollBarExtent:
        return theme::medium;
    case PM_ScrollBarSliderMin:
        return 36;
    case PM_MenuVMargin:
    case PM_MenuBarHMargin:
        return theme::tiny;
    case PM_ButtonIconSize:
    case PM_ListViewIconSize:
    case PM_SmallIconSize:
        return theme::iconSize - 1;
    case PM_FocusFrameHMargin:
        return qobject_cast<const QAbstractItemView *>(widget) ? theme::small - 1 : 2;
    default:
        return QProxyStyle::pixelMetric(metric, option, widget);
    }
}

int Style::styleHint(StyleHint hint, const QStyleOption *option, const QWidget *widget,
                     QStyleHintReturn *result) const
{
    switch (hint) {
    case SH_ComboBox_Popup:
    case SH_ComboBox_AllowWheelScrolling:
    case SH_DialogButtonBox_ButtonsHaveIcons:
    case SH_EtchDisabledText:
    case SH_ItemView_ActivateItemOnSingleClick:
        return 0;
    default:
        return QProxyStyle::styleHint(hint, option, widget, result);
    }
}

QIcon Style::standardIcon(StandardPixmap icon, const QStyleOption *option, const QWidget *widget) const
{
    return icon == SP_LineEditClearButton ? theme::icon("x", Tone::Muted)
                                          : QProxyStyle::standardIcon(icon, option, widget);
}

} // namespace rowcall
