#pragma once

#include "model/job/loop_inputs.h"

#include <QHash>

namespace rowcall {

/// Gives each attempt of one task its parameter values. What is the same for all attempts is looked up once.
/// Safe to use from several threads.
class ParameterResolver
{
public:
    ParameterResolver(const Task &task, Scope &scope);

    /// Throws if the parameters refer to a key that `inputs` lack.
    void checkKeys(const LoopInputs &inputs) const;

    /// `iteration` is 0 outside a loop. Gives the task's parameters followed by the job's, which win over one
    /// of the same name. A task that takes no parameters gets its settings of one line in their place.
    NamedValues resolve(const Value &input, int iteration, int attemptNumber) const;

private:
    QList<std::pair<QString, Template>> m_templates;
    QHash<QStringList, Value> m_fixedValues;
    NamedValues m_jobParameters;
    QStringList m_storedValues; ///< The keys of a query's parameters that pass on a row's or a task's value.
};

} // namespace rowcall
