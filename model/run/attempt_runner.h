#pragma once

#include "model/data/stopwatch.h"
#include "model/job/parameter_resolver.h"
#include "model/run/executor.h"
#include "model/run/run_context.h"

namespace rowcall {

/// A task that is ready for its attempts: its code is recorded and its references are looked up.
struct PreparedTask
{
    /// Throws if the task cannot be attempted at all.
    PreparedTask(const RunContext &context, const Task &task, Scope &scope);

    const Task &task;
    std::unique_ptr<Executor> executor;
    ParameterResolver parameters;
    qint64 codeId;
};

/// Makes and records attempts of one task on one thread, with the task's timeout and retries.
class AttemptRunner
{
public:
    AttemptRunner(const RunContext &context, const PreparedTask &prepared);

    Outcome run(const Subject &subject, const Status &before, const Value &input);

    Worker &worker();

private:
    Outcome attempt(const Subject &subject, const Status &before, const Value &input, const Stopwatch &clock);

    const RunContext &m_context;
    const PreparedTask &m_prepared;
    std::unique_ptr<Worker> m_worker;
};

/// The child run that the next attempt goes on with, or 0. A second child would write again what the first
/// has written.
qint64 childRunToRepair(const RunContext &context, const Task &task, const Subject &subject,
                        const Status &before);

/// Parameter values as an attempt's record keeps them.
QByteArray describeParameters(const NamedValues &parameters);

} // namespace rowcall
