#pragma once

#include "model/job/loop_inputs.h"

#include <QHash>

namespace rowcall {

/// Gives each attempt of one task its parameter values. What is the same for all attempts is looked up once.
/// Safe to use from several threads.
class ParameterResolver
{
public:
    ParameterResolver(const Job &job, const Task &task, Scope &scope);

    /// What differs from one attempt to the next.
    struct Facts
    {
        Value input;
        int iteration = 0; ///< 0 outside a loop.
        int attemptNumber = 1;
        /// It also knows the row's earlier steps. Without it, parameters that use those are left out.
        Scope *row = nullptr;
    };

    bool usesEarlierSteps() const { return !m_afterEarlierSteps.isEmpty(); }
    /// Throws if the task refers to a key that `inputs` lack.
    void checkKeys(const LoopInputs &inputs) const;
    /// The task's parameters followed by the job's, which win over one of the same name. A task that takes no
    /// parameters gets its settings of one line in their place.
    NamedValues resolve(const Facts &attempt) const;
    /// For a reference in any of the task's texts.
    Value valueOf(const Reference &reference, const Facts &attempt) const;

private:
    QString m_taskKey;
    Scope &m_scope;
    QList<std::pair<QString, Template>> m_templates;
    QList<Reference> m_inputReferences;
    QHash<QStringList, Value> m_fixedValues;
    NamedValues m_jobParameters;
    QStringList m_storedValues; ///< The keys of a query's parameters that pass on a row's or a task's value.
    QStringList m_afterEarlierSteps; ///< The keys of those that use an earlier step.
};

} // namespace rowcall
