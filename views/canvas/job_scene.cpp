#include "views/canvas/job_scene.h"

#include "model/job/loop_inputs.h"
#include "views/canvas/layout.h"

namespace rowcall {

JobScene::JobScene(QObject *parent)
    : QGraphicsScene(parent)
{
    // Items move all the time, and a thousand are few enough to look through.
    setItemIndexMethod(NoIndex);
}

void JobScene::show(const Job &job, const LookOf &lookOf)
{
    const QStringList selected = selectedKeys();
    {
        const QSignalBlocker quiet(this);
        m_job = job;
        syncNodes(lookOf);
        placeNodes();
        syncEdges();
        if (NodeItem *renamed = node(std::exchange(m_keyToSelect, {})))
            renamed->setSelected(true);
    }
    update();
    if (selectedKeys() != selected)
        emit selectionChanged();
}

void JobScene::syncNodes(const LookOf &lookOf)
{
    QHash<QString, NodeItem *> gone = std::exchange(m_nodes, {});
    for (const Task &task : std::as_const(m_job.tasks)) {
        NodeItem *node = gone.take(task.key);
        if (!node) {
            node = new NodeItem(task.key);
            addItem(node);
        }
        node->setLook(lookOf(task));
        m_nodes.insert(task.key, node);
    }
    for (const Task &task : std::as_const(m_job.tasks))
        m_nodes[task.key]->setParentItem(m_nodes.value(task.parent));
    for (NodeItem *node : std::as_const(gone))
        node->setParentItem(nullptr);
    qDeleteAll(gone);
    QHash<QString, QList<NodeItem *>> steps;
    for (const Task &task : std::as_const(m_job.tasks))
        steps[task.parent] << m_nodes[task.key];
    for (NodeItem *node : steps.take({}))
        node->arrange(steps.value(node->key()));
}

void JobScene::placeNodes()
{
    QRectF placed;
    QStringList unplaced;
    for (const Task &task : std::as_const(m_job.tasks)) {
        if (task.isNested())
            continue;
        if (task.position) {
            m_nodes[task.key]->setPos(*task.position);
            placed |= m_nodes[task.key]->sceneCardRect();
        } else {
            unplaced << task.key;
        }
    }
    if (unplaced.isEmpty())
        return;
    const QHash<QString, QPointF> tidy = tidyPositions();
    qreal top = 0;
    for (const QString &key : std::as_const(unplaced))
        top = std::min(top, tidy[key].y());
    // Tasks that were added to the file by hand go below those that have been arranged.
    const QPointF offset =
        placed.isNull() ? QPointF() : placed.bottomLeft() + QPointF(0, 2 * theme::large - top);
    for (const QString &key : std::as_const(unplaced))
        m_nodes[key]->setPos(tidy[key] + offset);
}

void JobScene::syncEdges()
{
    auto gone = std::exchange(m_edges, {});
    const Graph graph(m_job);
    for (const QString &to : graph.keys()) {
        for (const QString &from : graph.dependencies(to)) {
            EdgeItem *edge = gone.take({from, to});
            if (!edge) {
                edge = new EdgeItem(from, to);
                addItem(edge);
            }
            m_edges.insert({from, to}, edge);
        }
    }
    qDeleteAll(gone);
    updateEdges();
}

void JobScene::updateEdges()
{
    for (const Task &task : std::as_const(m_job.tasks)) {
        for (const QString &from : task.dependsOn) {
            EdgeItem *arrow = edge(from, task.key);
            if (!arrow)
                continue;
            const NodeItem *target = m_nodes[task.key];
            const bool outcome = task.outcomes.value(from, true);
            const bool isBranch = task.outcomes.contains(from);
            const QString label = isBranch                 ? (outcome ? tr("true") : tr("false"))
                                  : lookupOf(task) == from ? target->look().edgeLabel
                                                           : QString();
            arrow->setCourse(m_nodes[from]->outPort(outcome), target->inPort(), label);
        }
    }
}

NodeItem *JobScene::nodeAt(QPointF point, const std::function<bool(const NodeItem *)> &accepts) const
{
    for (QGraphicsItem *item : items(point)) {
        if (auto *node = qgraphicsitem_cast<NodeItem *>(item); node && (!accepts || accepts(node)))
            return node;
    }
    return nullptr;
}

QHash<QString, QPointF> JobScene::tidyPositions() const
{
    QHash<QString, QSizeF> sizes;
    for (const NodeItem *node : m_nodes)
        sizes.insert(node->key(), node->cardRect().size());
    return layeredLayout(Graph(m_job), sizes);
}

QStringList JobScene::selectedKeys() const
{
    QStringList keys = m_job.taskKeys();
    keys.removeIf([this](const QString &key) { return !m_nodes[key]->isSelected(); });
    return keys;
}

QList<EdgeItem *> JobScene::selectedEdges() const
{
    QList<EdgeItem *> edges = m_edges.values();
    edges.removeIf([](const EdgeItem *edge) { return !edge->isSelected(); });
    return edges;
}

void JobScene::select(const QStringList &keys)
{
    {
        const QSignalBlocker quiet(this);
        clearSelection();
        for (const QString &key : keys) {
            if (NodeItem *card = node(key))
                card->setSelected(true);
        }
    }
    emit selectionChanged();
}

} // namespace rowcall
