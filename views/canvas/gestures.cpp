#include "views/canvas/gestures.h"

#include "model/job/job_edits.h"

namespace rowcall {
namespace {

constexpr qreal snapGrid = 4;

/// The card under a drag, marked to show whether the drag can end there.
class Target
{
public:
    Target() = default;
    ~Target() { set(nullptr, {}); }
    Q_DISABLE_COPY_MOVE(Target)

    void set(NodeItem *node, const QString &objection)
    {
        if (m_node) {
            m_node->setHighlight(std::nullopt);
            m_node->markGap(std::nullopt);
        }
        m_node = node;
        m_objection = objection;
        if (m_node)
            m_node->setHighlight(objection.isEmpty() ? Tone::Accent : Tone::Danger);
    }

    NodeItem *node() const { return m_node; }
    const QString &objection() const { return m_objection; }

private:
    NodeItem *m_node = nullptr;
    QString m_objection;
};

class MoveGesture final : public Gesture
{
public:
    MoveGesture(JobScene &scene, TaskEditor &editor, NodeItem &grabbed, QPointF point)
        : m_scene(scene)
        , m_editor(editor)
        , m_start(point)
        , m_opacity(grabbed.opacity())
    {
        const QStringList keys = scene.selectedKeys();
        m_single = keys.size() == 1 ? &grabbed : nullptr;
        for (const QString &key : keys) {
            NodeItem *node = scene.node(key);
            if (m_single || !node->loop())
                m_origins.insert(node, node->pos());
        }
    }

    ~MoveGesture() override { putBack(); }

    void moveTo(QPointF point) override
    {
        m_distance = QPointF(((point - m_start) / snapGrid).toPoint()) * snapGrid;
        place(m_distance, 1);
        if (!m_single)
            return;
        NodeItem *loop = m_scene.nodeAt(
            point, [this](const NodeItem *node) { return node != m_single && node->look().isLoop; });
        m_target.set(loop,
                     loop ? edits::nestObjection(m_editor.job(), m_single->key(), loop->key()) : QString());
        if (loop && objection().isEmpty()) {
            m_gap = loop->gapAt(point);
            loop->markGap(m_gap);
        }
        // The mark between the steps has to show through.
        m_single->setOpacity(m_opacity * (loop ? 0.6 : 1));
    }

    void finish() override
    {
        QHash<QString, QPointF> positions;
        for (const auto [node, origin] : m_origins.asKeyValueRange())
            positions.insert(node->key(), node->scenePos());
        NodeItem *loop = m_target.node();
        const bool isRefused = !objection().isEmpty();
        m_target.set(nullptr, {});
        putBack();
        if (isRefused || m_distance.isNull())
            return;
        if (loop) {
            const qsizetype present = loop->steps().indexOf(m_single);
            m_editor.nest(m_single->key(),
                          {loop->key(), present >= 0 && present < m_gap ? m_gap - 1 : m_gap});
        } else if (m_single && m_single->loop())
            m_editor.unnest(m_single->key(), positions[m_single->key()]);
        else
            m_editor.move(positions);
    }

    QString objection() const override { return m_target.objection(); }

private:
    void place(QPointF distance, qreal height)
    {
        for (const auto [node, origin] : m_origins.asKeyValueRange()) {
            node->setPos(origin + distance);
            node->setZValue(height);
            node->topLevelItem()->setZValue(height);
        }
        m_scene.updateEdges();
    }

    void putBack()
    {
        place({}, 0);
        if (m_origins.contains(m_single))
            m_single->setOpacity(m_opacity);
        m_origins.clear();
    }

    JobScene &m_scene;
    TaskEditor &m_editor;
    QPointF m_start;
    qreal m_opacity;
    QPointF m_distance;
    NodeItem *m_single = nullptr;
    qsizetype m_gap = 0;
    QHash<NodeItem *, QPointF> m_origins;
    Target m_target;
};

class ConnectGesture final : public Gesture
{
public:
    ConnectGesture(JobScene &scene, TaskEditor &editor, NodeItem &source, bool outcome)
        : m_scene(scene)
        , m_editor(editor)
        , m_source(source)
        , m_outcome(outcome)
        , m_arrow({}, {})
    {
        m_arrow.setZValue(2);
        scene.addItem(&m_arrow);
    }

    void moveTo(QPointF point) override
    {
        NodeItem *node = m_scene.nodeAt(
            point, [this](const NodeItem *card) { return !card->loop() && card != &m_source; });
        m_target.set(node,
                     node ? edits::connectObjection(m_editor.job(), m_source.key(), node->key()) : QString());
        const bool isRefused = !objection().isEmpty();
        m_arrow.setCourse(m_source.outPort(m_outcome), node && !isRefused ? node->inPort() : point, {},
                          isRefused ? Tone::Danger : Tone::Accent);
    }

    void finish() override
    {
        m_scene.removeItem(&m_arrow);
        if (m_target.node() && objection().isEmpty())
            m_editor.connect(m_source.key(), m_target.node()->key(), m_outcome);
    }

    QString objection() const override { return m_target.objection(); }

private:
    JobScene &m_scene;
    TaskEditor &m_editor;
    NodeItem &m_source;
    bool m_outcome;
    EdgeItem m_arrow;
    Target m_target;
};

class SelectGesture final : public Gesture
{
public:
    SelectGesture(JobScene &scene, QPointF point)
        : m_scene(scene)
        , m_before(scene.selectedKeys())
        , m_band(point, point)
    {
    }

    void moveTo(QPointF point) override
    {
        m_band.setBottomRight(point);
        QStringList keys = m_scene.job().taskKeys();
        keys.removeIf([this](const QString &key) {
            const NodeItem *node = m_scene.node(key);
            return !m_before.contains(key) && (node->loop() || !node->sceneCardRect().intersects(band()));
        });
        if (keys != m_scene.selectedKeys())
            m_scene.select(keys);
    }

    void finish() override {}
    QRectF band() const override { return m_band.normalized(); }

private:
    JobScene &m_scene;
    QStringList m_before;
    QRectF m_band;
};

} // namespace

std::unique_ptr<Gesture> startMoving(JobScene &scene, TaskEditor &editor, NodeItem &grabbed, QPointF point)
{
    return std::make_unique<MoveGesture>(scene, editor, grabbed, point);
}

std::unique_ptr<Gesture> startConnecting(JobScene &scene, TaskEditor &editor, NodeItem &source, bool outcome)
{
    return std::make_unique<ConnectGesture>(scene, editor, source, outcome);
}

std::unique_ptr<Gesture> startSelecting(JobScene &scene, QPointF point)
{
    return std::make_unique<SelectGesture>(scene, point);
}

} // namespace rowcall
