#include "views/grid/grid_header.h"

#include "views/grid/grid_model.h"
#include "views/theme/theme.h"

#include <QPainter>

namespace rowcall {
namespace {

constexpr int sortMarkWidth = 16;
constexpr int keyMarkWidth = 18;

QFont typeFont()
{
    return theme::font(QFont::Normal, -2);
}

} // namespace

GridHeader::GridHeader(Qt::Orientation orientation, QWidget *parent)
    : QHeaderView(orientation, parent)
{
    setSectionsClickable(true);
    setMinimumSectionSize(orientation == Qt::Vertical ? theme::rowHeight : 32);
    if (orientation == Qt::Vertical) {
        setDefaultSectionSize(theme::rowHeight);
        setSectionResizeMode(Fixed);
    }
}

void GridHeader::paintSection(QPainter *painter, const QRect &rect, int section) const
{
    const QVariant background = dataOf(section, Qt::BackgroundRole);
    painter->fillRect(rect,
                      background.isValid()
                          ? background.value<QColor>()
                          : theme::color(orientation() == Qt::Horizontal ? Tone::Sunken : Tone::Surface));
    painter->fillRect(rect.adjusted(0, rect.height() - 1, 0, 0), theme::color(Tone::Border));
    if (dataOf(section, GridModel::StartsGroupRole).toBool())
        painter->fillRect(rect.adjusted(0, 0, 1 - rect.width(), 0), theme::color(Tone::StrongBorder));

    QRect area =
        rect.adjusted(orientation() == Qt::Vertical ? theme::large : theme::small, 0, -theme::small, 0);
    const bool atRight = dataOf(section, Qt::TextAlignmentRole).toInt() & Qt::AlignRight;
    if (const auto mark = dataOf(section, Qt::DecorationRole).value<QIcon>(); !mark.isNull()) {
        mark.paint(painter, QRect(area.right() - 12, area.center().y() - 6, 13, 13));
        area.setRight(area.right() - sortMarkWidth);
    }
    const int key = dataOf(section, GridModel::KeyRole).toInt();
    const int keyWidth = key == GridModel::NoKey ? 0 : keyMarkWidth;
    area.setLeft(area.left() + keyWidth);
    const QString name =
        fontMetrics().elidedText(dataOf(section, Qt::DisplayRole).toString(), Qt::ElideRight, area.width());
    const int nameWidth = fontMetrics().horizontalAdvance(name);
    const QFontMetrics small(typeFont());
    const QString type = small.elidedText(dataOf(section, GridModel::TypeLabelRole).toString(),
                                          Qt::ElideRight, area.width() - nameWidth - theme::tiny);
    const int width = nameWidth + (type.isEmpty() ? 0 : theme::tiny + small.horizontalAdvance(type));
    const QPoint start(atRight ? area.right() + 1 - width : area.left(),
                       area.center().y() + (fontMetrics().capHeight() + 1) / 2 + 1);
    if (keyWidth > 0)
        theme::icon("key-round", key == GridModel::ChosenKey ? Tone::Accent : Tone::Muted)
            .paint(painter, QRect(start.x() - keyWidth, area.center().y() - 6, 13, 13));
    painter->setPen(theme::color(Tone::Muted));
    painter->setFont(font());
    painter->drawText(start, name);
    painter->setFont(typeFont());
    painter->drawText(start + QPoint(nameWidth + theme::tiny, 0), type);
}

QSize GridHeader::sectionSizeFromContents(int section) const
{
    const int name = fontMetrics().horizontalAdvance(dataOf(section, Qt::DisplayRole).toString());
    const int type =
        QFontMetrics(typeFont()).horizontalAdvance(dataOf(section, GridModel::TypeLabelRole).toString());
    const int mark = (dataOf(section, Qt::DecorationRole).isValid() ? sortMarkWidth : 0)
                     + (dataOf(section, GridModel::KeyRole).toInt() == GridModel::NoKey ? 0 : keyMarkWidth);
    return {name + type + mark + theme::large + (orientation() == Qt::Vertical ? theme::large : theme::small),
            theme::rowHeight};
}

void GridHeader::paintEvent(QPaintEvent *event)
{
    QHeaderView::paintEvent(event);
    if (orientation() == Qt::Vertical)
        QPainter(viewport())
            .fillRect(viewport()->rect().adjusted(0, std::max(0, length() - offset()), 0, 0),
                      theme::color(Tone::Surface));
}

} // namespace rowcall
