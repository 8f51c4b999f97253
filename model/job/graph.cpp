#include "model/job/graph.h"

namespace rowcall {

Graph::Graph(const Job &job)
{
    for (const Task &task : job.tasks) {
        if (!task.isNested()) {
            m_keys << task.key;
            m_dependencies.insert(task.key, {});
        }
    }
    for (const Task &task : job.tasks) {
        for (const QString &dependency : task.dependsOn) {
            if (!task.isNested() && m_dependencies.contains(dependency)) {
                m_dependencies[task.key] << dependency;
                m_dependents[dependency] << task.key;
            }
        }
    }
}

QSet<QString> Graph::upstreamOf(const QString &key) const
{
    QSet<QString> found;
    for (QStringList open = dependencies(key); !open.isEmpty();) {
        const QString next = open.takeLast();
        if (!found.contains(next)) {
            found.insert(next);
            open += dependencies(next);
        }
    }
    return found;
}

QStringList Graph::inOrder() const
{
    QStringList order;
    QHash<QString, qsizetype> waitingFor;
    for (const QString &key : m_keys) {
        waitingFor[key] = dependencies(key).size();
        if (waitingFor[key] == 0)
            order << key;
    }
    for (qsizetype next = 0; next < order.size(); ++next) {
        for (const QString &dependent : dependents(order[next])) {
            if (--waitingFor[dependent] == 0)
                order << dependent;
        }
    }
    return order;
}

QStringList Graph::findCycle() const
{
    const QStringList order = inOrder();
    const QSet<QString> ordered(order.begin(), order.end());
    const auto firstUnordered = [&ordered](const QStringList &keys) {
        const auto found =
            std::ranges::find_if(keys, [&ordered](const QString &key) { return !ordered.contains(key); });
        return found == keys.end() ? QString() : *found;
    };
    // Every unordered task has an unordered dependency, so following those has to come round.
    QStringList path;
    for (QString key = firstUnordered(m_keys); !key.isEmpty(); key = firstUnordered(dependencies(key))) {
        const qsizetype seen = path.indexOf(key);
        path.prepend(key);
        if (seen >= 0)
            return path.first(seen + 2);
    }
    return {};
}

QList<const Task *> tasksBefore(const Job &job, const Graph &graph, const Task &task)
{
    const QSet<QString> upstream = graph.upstreamOf(task.outerKey());
    QList<const Task *> before;
    bool isPassed = false;
    for (const Task &other : job.tasks) {
        isPassed = isPassed || other.key == task.key;
        if (upstream.contains(other.outerKey())
            || (!isPassed && task.isNested() && other.parent == task.parent))
            before << &other;
    }
    return before;
}

} // namespace rowcall
