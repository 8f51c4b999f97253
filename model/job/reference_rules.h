#pragma once

#include "model/job/graph.h"
#include "model/job/template.h"

namespace rowcall {

/// Which references a text in one place of a job may hold.
class ReferenceRules
{
public:
    /// `task` is null for the default of a job parameter.
    ReferenceRules(const Job &job, const Graph &graph, const Task *task);

    /// Why `reference` cannot be used here, with a suggestion; nothing if it can.
    QString objection(const Reference &reference) const;
    /// The references that can be used here, apart from the columns of inputs and first rows.
    QList<Reference> offers() const;

private:
    /// The names that may follow `path`; none if it is complete, or if only data can tell.
    QStringList namesAfter(const QStringList &path) const;

    QString taskObjection(const QString &key) const;
    void collectOffers(const QStringList &path, QList<Reference> &offers) const;

    const Job &m_job;
    const Graph &m_graph;
    const Task *m_task;
};

} // namespace rowcall
