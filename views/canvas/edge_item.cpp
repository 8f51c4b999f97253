#include "views/canvas/edge_item.h"

#include <QPainter>

namespace rowcall {
namespace {

constexpr qreal arrowLength = 9;
constexpr qreal clickWidth = 12;

} // namespace

EdgeItem::EdgeItem(QString from, QString to)
    : m_from(std::move(from))
    , m_to(std::move(to))
{
    setFlag(ItemIsSelectable);
    setZValue(-1);
}

void EdgeItem::setCourse(QPointF start, QPointF end, const QString &label, Tone tone)
{
    if (m_ends == QLineF(start, end) && m_label == label && m_tone == tone)
        return;
    prepareGeometryChange();
    m_ends = {start, end};
    m_label = label;
    m_tone = tone;
    const QPointF shaftEnd = end - QPointF(arrowLength, 0);
    const QPointF pull(std::clamp(qAbs(shaftEnd.x() - start.x()) / 2, 30.0, 160.0), 0);
    m_path = QPainterPath(start);
    m_path.cubicTo(start + pull, shaftEnd - pull, shaftEnd);
    const QSizeF text = QFontMetricsF(theme::font()).size(0, label);
    m_labelRect = QRectF(0, 0, text.width() + theme::small, std::max(text.height(), 18.0));
    m_labelRect.moveCenter(middle() + QPointF(arrowLength / 2, -5 - m_labelRect.height() / 2));
    m_bounds = m_path.boundingRect().adjusted(-clickWidth, -clickWidth, clickWidth, clickWidth) | m_labelRect;
}

QPainterPath EdgeItem::shape() const
{
    return QPainterPathStroker(QPen(Qt::black, clickWidth)).createStroke(m_path);
}

void EdgeItem::paint(QPainter *painter, const QStyleOptionGraphicsItem *, QWidget *)
{
    const QColor color = theme::color(isSelected() ? Tone::Accent : m_tone);
    painter->strokePath(m_path, QPen(color, isSelected() ? 2.5 : 1.4));
    const QPointF tip = m_ends.p2();
    painter->setPen(Qt::NoPen);
    painter->setBrush(color);
    painter->drawPolygon(QPolygonF{{tip, tip + QPointF(-arrowLength, -5), tip + QPointF(-arrowLength, 5)}});
    if (m_label.isEmpty())
        return;
    painter->fillRect(m_labelRect, theme::color(Tone::Canvas));
    painter->setPen(color);
    painter->setFont(theme::font());
    painter->drawText(m_labelRect, Qt::AlignCenter, m_label);
}

} // namespace rowcall
