#pragma once

#include "model/job/job.h"

#include <QHash>
#include <QSet>

namespace rowcall {

/// The dependencies between a job's top-level tasks. Edges to tasks that do not exist are left out.
class Graph
{
public:
    explicit Graph(const Job &job);

    /// In the job's own order.
    const QStringList &keys() const { return m_keys; }
    QStringList dependencies(const QString &key) const { return m_dependencies.value(key); }
    QStringList dependents(const QString &key) const { return m_dependents.value(key); }

    QSet<QString> upstreamOf(const QString &key) const;
    /// Each task after its dependencies. Tasks in or below a cycle are missing.
    QStringList inOrder() const;
    /// The tasks of one cycle in running order, the first repeated at the end; empty if there is none.
    QStringList findCycle() const;

private:
    QStringList m_keys;
    QHash<QString, QStringList> m_dependencies;
    QHash<QString, QStringList> m_dependents;
};

/// The tasks that have ended before `task` starts: those upstream with their steps, and its loop's earlier
/// steps. In the job's order.
QList<const Task *> tasksBefore(const Job &job, const Graph &graph, const Task &task);

} // namespace rowcall
