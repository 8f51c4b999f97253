#pragma once

#include "views/theme/theme.h"

#include <QGraphicsItem>

namespace rowcall {

/// An arrow from one task to a task that depends on it, with a few words above its middle.
class EdgeItem final : public QGraphicsItem
{
public:
    enum { Type = UserType + 2 };

    EdgeItem(QString from, QString to);

    const QString &from() const { return m_from; }
    const QString &to() const { return m_to; }
    const QString &label() const { return m_label; }
    void setCourse(QPointF start, QPointF end, const QString &label, Tone tone = Tone::Muted);
    QPointF middle() const { return m_path.pointAtPercent(0.5); }

    int type() const override { return Type; }
    QRectF boundingRect() const override { return m_bounds; }
    QPainterPath shape() const override;
    void paint(QPainter *painter, const QStyleOptionGraphicsItem *option, QWidget *widget) override;

private:
    QString m_from;
    QString m_to;
    QString m_label;
    Tone m_tone = Tone::Muted;
    QLineF m_ends;
    QPainterPath m_path;
    QRectF m_labelRect;
    QRectF m_bounds;
};

} // namespace rowcall
