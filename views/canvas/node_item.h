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
    /// A step among several has room for the text of the first, and for the icons of the others.
    QList<NodeLine> lines;
    std::optional<Tally> progress;
    QString problem;
    QString toolTip;
    QString edgeLabel; ///< For the edge from its lookup.
    bool isLoop = false;
    bool isEditable = false;
    bool hasBranches = false;
    bool isFaded = false;
    bool sharesTransaction = false; ///< With the step before it.

    bool operator==(const NodeLook &) const = default;
};

/// A task's card. That of a For each has those of its steps as children: one as a full card, several as a
/// numbered row each.
class NodeItem final : public QGraphicsItem
{
public:
    enum { Type = UserType + 1 };

    explicit NodeItem(QString key);

    const QString &key() const { return m_key; }
    const NodeLook &look() const { return m_look; }
    void setLook(const NodeLook &look);
    const QList<NodeItem *> &steps() const { return m_steps; }
    /// Makes these cards its steps, and takes the size that they and its look need.
    void arrange(const QList<NodeItem *> &steps);
    NodeItem *loop() const { return static_cast<NodeItem *>(parentItem()); }
    bool isRow() const { return m_number > 0; }

    /// Marks the card as where a drag would end, or with Danger as where it cannot.
    void setHighlight(std::optional<Tone> tone);
    /// How many of the steps' places are above a point of the scene.
    qsizetype gapAt(QPointF point) const;
    /// Shows where a dragged step would go.
    void markGap(std::optional<qsizetype> gap);
    /// Empty while the card has no such button. A loop with less than two steps has it only when selected.
    QRectF addStepRect() const;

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
    void resize(QSizeF size);
    QRectF addStepPlace() const;
    void paintCard(QPainter *painter) const;
    void paintRow(QPainter *painter) const;
    void paintStepArea(QPainter *painter) const;

    QString m_key;
    NodeLook m_look;
    QSizeF m_size;
    int m_number = 0; ///< Of a step among several.
    QList<NodeItem *> m_steps;
    QList<QRectF> m_places; ///< Of the steps, also while one is dragged away.
    std::optional<Tone> m_highlight;
    std::optional<qsizetype> m_markedGap;
};

} // namespace rowcall
