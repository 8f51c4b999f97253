#include "views/canvas/node_item.h"

#include "model/data/error.h"
#include "views/support/widgets.h"
#include "views/theme/style.h"

#include <QPainter>
#include <QStyleOptionGraphicsItem>

namespace rowcall {
namespace {

constexpr qreal cardWidth = 248;
constexpr qreal padding = theme::medium;
constexpr qreal lineHeight = 22; // Even, so that cards of any height can be level.
constexpr qreal progressHeight = 16;
constexpr qreal emptySlotHeight = 56;
constexpr qreal portRadius = 4.5;
constexpr qreal branchOffset = 13;
// Below this zoom, text cannot be read and is not worth its time.
constexpr qreal minTextScale = 0.3;

void drawLine(QPainter *painter, QRectF rect, const NodeLine &line, const QFont &font, Tone iconTone)
{
    if (!line.icon.isEmpty()) {
        theme::icon(line.icon, iconTone)
            .paint(painter, QRect(qRound(rect.left()), qRound(rect.center().y()) - 8, 15, 15));
        rect.setLeft(rect.left() + 21);
    }
    painter->setFont(font);
    painter->setPen(theme::color(line.tone));
    painter->drawText(rect, Qt::AlignVCenter | Qt::TextSingleLine,
                      QFontMetricsF(font).elidedText(line.text, Qt::ElideRight, rect.width()));
}

/// A bar in which each state takes its share.
void drawTally(QPainter *painter, const QRectF &rect, const Tally &tally)
{
    QPainterPath outline;
    outline.addRoundedRect(rect, rect.height() / 2, rect.height() / 2);
    painter->fillPath(outline, theme::color(Tone::Border));
    qreal left = rect.left();
    for (const State state : {State::Success, State::Failed, State::TimedOut, State::Canceled,
                              State::Interrupted, State::Unconfirmed, State::Running}) {
        if (tally[state] == 0)
            continue;
        // One failure in a million still shows.
        const qreal width = std::max<qreal>(3, rect.width() * qreal(tally[state]) / qreal(tally.total()));
        QPainterPath part;
        part.addRect(std::min(left, rect.right() - width), rect.top(), width, rect.height());
        painter->fillPath(outline.intersected(part), theme::color(theme::toneOf(state)));
        left += width;
    }
}

} // namespace

NodeItem::NodeItem(QString key)
    : m_key(std::move(key))
{
    setFlag(ItemIsSelectable);
}

void NodeItem::setLook(const NodeLook &look)
{
    if (m_look == look)
        return;
    m_look = look;
    setToolTip(plainToolTip(look.problem.isEmpty() ? look.toolTip : look.problem));
    setOpacity(look.isFaded ? 0.55 : 1);
    update();
}

NodeItem *NodeItem::nested() const
{
    return static_cast<NodeItem *>(childItems().value(0));
}

qreal NodeItem::headHeight() const
{
    return padding - 2 + lineHeight * qreal(1 + m_look.lines.size()) + (m_look.progress ? progressHeight : 0);
}

void NodeItem::fitContents()
{
    QSizeF size(cardWidth, headHeight() + padding - 2);
    if (m_look.isLoop) {
        const qreal top = headHeight() + theme::small - 2;
        if (NodeItem *card = nested()) {
            card->fitContents();
            card->setPos(padding, top);
        }
        size = {cardWidth + 2 * padding,
                top + (nested() ? nested()->m_size.height() : emptySlotHeight) + padding};
    }
    if (size != m_size)
        prepareGeometryChange();
    m_size = size;
}

void NodeItem::setHighlight(std::optional<Tone> tone)
{
    if (std::exchange(m_highlight, tone) != tone)
        update();
}

QRectF NodeItem::titleRect() const
{
    return {padding, padding - 2, m_size.width() - 2 * padding, lineHeight};
}

QPointF NodeItem::outPort(bool outcome) const
{
    const qreal offset = !m_look.hasBranches ? 0 : outcome ? -branchOffset : branchOffset;
    return mapToScene(m_size.width(), m_size.height() / 2 + offset);
}

QPointF NodeItem::inPort() const
{
    return mapToScene(0, m_size.height() / 2);
}

QRectF NodeItem::boundingRect() const
{
    return cardRect().adjusted(-1, -1, portRadius + 2, 3);
}

QPainterPath NodeItem::shape() const
{
    QPainterPath path;
    path.addRect(cardRect());
    return path;
}

void NodeItem::paint(QPainter *painter, const QStyleOptionGraphicsItem *, QWidget *)
{
    const bool hasProblem = !m_look.problem.isEmpty();
    const Tone border = m_highlight.value_or(isSelected() ? Tone::Accent
                                             : hasProblem ? Tone::Danger
                                                          : Tone::Border);
    const bool isReadable =
        QStyleOptionGraphicsItem::levelOfDetailFromTransform(painter->worldTransform()) >= minTextScale;
    if (!loop() && isReadable)
        drawBox(painter, cardRect().translated(0, 2), QColor(0, 0, 0, 12), {}, theme::small);
    drawBox(painter, cardRect(),
            theme::color(isReadable               ? Tone::Surface
                         : border == Tone::Border ? Tone::StrongBorder
                                                  : border),
            theme::color(border), theme::small, m_highlight || isSelected() ? 2 : 1);
    if (!isReadable)
        return;
    paintContents(painter);
    if (!m_look.hasPorts || loop())
        return;
    painter->setPen(QPen(theme::color(Tone::Muted), 1.4));
    painter->setBrush(theme::color(Tone::Surface));
    painter->drawEllipse(mapFromScene(outPort(true)), portRadius, portRadius);
    if (m_look.hasBranches)
        painter->drawEllipse(mapFromScene(outPort(false)), portRadius, portRadius);
}

void NodeItem::paintContents(QPainter *painter) const
{
    QRectF line = titleRect();
    QRectF title = line;
    if (!m_look.problem.isEmpty()) {
        theme::icon("circle-alert", Tone::Danger)
            .paint(painter, QRect(qRound(title.right()) - 15, qRound(title.center().y()) - 8, 15, 15));
        title.setRight(title.right() - 21);
    }
    painter->setFont(theme::font());
    painter->setPen(theme::color(Tone::Muted));
    painter->drawText(title, Qt::AlignVCenter | Qt::AlignRight, m_look.badge);
    if (!m_look.badge.isEmpty())
        title.setRight(title.right() - painter->fontMetrics().horizontalAdvance(m_look.badge) - theme::small);
    drawLine(painter, title, {m_look.title, m_look.icon, Tone::Text}, theme::font(QFont::DemiBold),
             m_look.iconTone);

    for (const NodeLine &detail : m_look.lines) {
        line.translate(0, lineHeight);
        drawLine(painter, line, detail, theme::font(), detail.tone);
    }
    if (m_look.progress)
        drawTally(painter, QRectF(line.left(), line.bottom() + 5, line.width(), 6), *m_look.progress);
    if (m_look.isLoop && !nested()) {
        const QRectF slot(padding, m_size.height() - padding - emptySlotHeight, cardWidth, emptySlotHeight);
        painter->setPen(QPen(theme::color(Tone::StrongBorder), 1, Qt::DashLine));
        painter->setBrush(Qt::NoBrush);
        painter->drawRoundedRect(slot, theme::radius, theme::radius);
        painter->setPen(theme::color(Tone::Muted));
        painter->drawText(slot, Qt::AlignCenter, Tr::tr("Drop a task or a query here"));
    }
}

} // namespace rowcall
