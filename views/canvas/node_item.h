#pragma once

#include "model/history/records.h"
#include "views/theme/theme.h"

#include <QGraphicsItem>

namespace rowcall {

struct NodeLine
{
    QString text;
    QString icon;
    Tone tone = Tone::Muted;

    bool operator==(const NodeLine &) const = default;
};

/// All that a task's card shows.
struct NodeLook
{
    QString title;
    QString icon;
    Tone iconTone = Tone::Accent;
    QString badge;
    QList<NodeLine> lines;
    std::optional<Tally> progress;
    QString problem;
    QString toolTip;
    QString edgeLabel; ///< For the edge from its lookup.
    bool isLoop = false;
    bool hasPorts = false;
    bool hasBranches = false;
    bool isFaded = false;

    bool operator==(const NodeLook &) const = default;
};

/// A task's card. That of a For each holds its nested task's as a child.
class NodeItem final : public QGraphicsItem
{
public:
    enum { Type = UserType + 1 };

    explicit NodeItem(QString key);

    const QString &key() const { return m_key; }
    const NodeLook &look() const { return m_look; }
    void setLook(const NodeLook &look);
    NodeItem *nested() const;
    NodeItem *loop() const { return static_cast<NodeItem *>(parentItem()); }
    /// Takes the size that its look and its nested card need.
    void fitContents();
    /// Marks the card as where a drag would end, or with Danger as where it cannot.
    void setHighlight(std::optional<Tone> tone);

    QRectF cardRect() const { return {QPointF(), m_size}; }
    QRectF sceneCardRect() const { return mapRectToScene(cardRect()); }
    QRectF titleRect() const;
    /// In scene coordinates. `outcome` picks the branch of a condition.
    QPointF outPort(bool outcome = true) const;
    QPointF inPort() const;

    int type() const override { return Type; }
    QRectF boundingRect() const override;
    QPainterPath shape() const override;
    void paint(QPainter *painter, const QStyleOptionGraphicsItem *option, QWidget *widget) override;

private:
    qreal headHeight() const;
    void paintContents(QPainter *painter) const;

    QString m_key;
    NodeLook m_look;
    QSizeF m_size;
    std::optional<Tone> m_highlight;
};

} // namespace rowcall
