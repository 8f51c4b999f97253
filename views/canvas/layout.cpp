#include "views/canvas/layout.h"

namespace rowcall {
namespace {

constexpr qreal layerGap = 112;
constexpr qreal rowGap = 28;

QList<QStringList> layersOf(const Graph &graph)
{
    QHash<QString, qsizetype> depths;
    QStringList keys = graph.inOrder() + graph.keys(); // The second list adds the tasks of a cycle.
    keys.removeDuplicates();
    QList<QStringList> layers;
    for (const QString &key : std::as_const(keys)) {
        qsizetype depth = 0;
        for (const QString &dependency : graph.dependencies(key))
            depth = std::max(depth, depths.value(dependency, -1) + 1);
        depths.insert(key, depth);
        layers.resize(std::max(layers.size(), depth + 1));
        layers[depth] << key;
    }
    return layers;
}

} // namespace

QHash<QString, QPointF> layeredLayout(const Graph &graph, const QHash<QString, QSizeF> &sizes)
{
    QHash<QString, QPointF> corners;
    qreal left = 0;
    for (QStringList layer : layersOf(graph)) {
        // Sorting by the mean height of each task's dependencies keeps edges from crossing.
        QHash<QString, qreal> wishes;
        for (const QString &key : std::as_const(layer)) {
            const QStringList dependencies = graph.dependencies(key);
            for (const QString &dependency : dependencies)
                wishes[key] += (corners.value(dependency).y() + sizes[dependency].height() / 2)
                               / qreal(dependencies.size());
        }
        std::ranges::stable_sort(layer, {}, [&wishes](const QString &key) { return wishes.value(key); });

        qreal firstFree = std::numeric_limits<qreal>::lowest();
        qreal pushedDown = 0;
        qreal width = 0;
        for (const QString &key : std::as_const(layer)) {
            const qreal wishedTop = wishes.value(key) - sizes[key].height() / 2;
            const qreal top = std::max(wishedTop, firstFree);
            corners.insert(key, {left, top});
            firstFree = top + sizes[key].height() + rowGap;
            pushedDown += (top - wishedTop) / qreal(layer.size());
            width = std::max(width, sizes[key].width());
        }
        for (const QString &key : std::as_const(layer))
            corners[key].setY(qRound(corners[key].y() - pushedDown));
        left += width + layerGap;
    }
    return corners;
}

} // namespace rowcall
