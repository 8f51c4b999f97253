#pragma once

#include "model/job/job.h"
#include "views/canvas/edge_item.h"
#include "views/canvas/node_item.h"

#include <QGraphicsScene>

namespace rowcall {

/// Mirrors a job in cards and arrows. It decides nothing about the job.
class JobScene final : public QGraphicsScene
{
    Q_OBJECT

public:
    using LookOf = std::function<NodeLook(const Task &)>;

    explicit JobScene(QObject *parent);
    /// Items that go with the scene are no change of selection that anyone could act on.
    ~JobScene() override { blockSignals(true); }

    /// Changes only the items that differ, so the selection survives. Tasks with no position are laid out.
    void show(const Job &job, const LookOf &lookOf);
    void updateEdges();

    const Job &job() const { return m_job; }
    NodeItem *node(const QString &key) const { return m_nodes.value(key); }
    EdgeItem *edge(const QString &from, const QString &to) const { return m_edges.value({from, to}); }
    /// The innermost card at `point` that `accepts`.
    NodeItem *nodeAt(QPointF point, const std::function<bool(const NodeItem *)> &accepts = {}) const;
    QHash<QString, QPointF> tidyPositions() const;

    /// In the job's order.
    QStringList selectedKeys() const;
    QList<EdgeItem *> selectedEdges() const;
    void select(const QStringList &keys);
    /// For a task that is about to get this key, so that at no moment nothing is selected.
    void selectOnceShown(const QString &key) { m_keyToSelect = key; }

private:
    void syncNodes(const LookOf &lookOf);
    void placeNodes();
    void syncEdges();

    Job m_job;
    QString m_keyToSelect;
    QHash<QString, NodeItem *> m_nodes;
    QHash<std::pair<QString, QString>, EdgeItem *> m_edges;
};

} // namespace rowcall
