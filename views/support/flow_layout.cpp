#include "views/support/flow_layout.h"

#include "views/theme/theme.h"

namespace rowcall {

FlowLayout::FlowLayout(std::initializer_list<QWidget *> widgets)
{
    setContentsMargins({});
    setSpacing(theme::small);
    for (QWidget *widget : widgets)
        addWidget(widget);
}

FlowLayout::~FlowLayout()
{
    qDeleteAll(m_items);
}

void FlowLayout::setGeometry(const QRect &rect)
{
    QLayout::setGeometry(rect);
    const QList<QRect> places = placesWithin(rect.width());
    for (qsizetype i = 0; i < m_items.size(); ++i)
        m_items[i]->setGeometry(places[i].translated(rect.topLeft()));
}

QList<QRect> FlowLayout::placesWithin(int width) const
{
    QList<QRect> places;
    QPoint next;
    int bottom = 0;
    for (const QLayoutItem *item : m_items) {
        if (item->isEmpty()) {
            places << QRect();
            continue;
        }
        const QSize size = item->sizeHint();
        if (next.x() > 0 && next.x() + size.width() > width)
            next = {0, bottom + spacing()};
        places << QRect(next, size);
        bottom = std::max(bottom, next.y() + size.height());
        next.rx() += size.width() + spacing();
    }
    return places;
}

QSize FlowLayout::sizeWithin(int width) const
{
    const QList<QRect> places = placesWithin(width);
    return std::reduce(places.begin(), places.end(), QRect(), std::bit_or()).size();
}

} // namespace rowcall
