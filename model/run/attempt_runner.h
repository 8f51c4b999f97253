#pragma once

#include "model/data/stopwatch.h"
#include "model/run/run_context.h"
#include "model/run/step_runner.h"

namespace rowcall {

/// Makes and records attempts of one task, or of a loop's steps, on one thread and with their retries.
class AttemptRunner
{
public:
    AttemptRunner(const RunContext &context, const PreparedSteps &steps);

    /// Goes on at the first step whose work does not stand.
    Outcome run(const Subject &subject, const Status &before, const Value &input);
    StepRunner &stepRunner() { return m_runner; }

private:
    Outcome attempt(const Subject &subject, const Status &before, const Value &input, const Stopwatch &clock);
    /// Gives `row` the outputs of the steps that stand, and the child run to go on with.
    void restore(RowWork &row, const Subject &subject, const Status &before);

    const RunContext &m_context;
    const PreparedSteps &m_steps;
    StepRunner m_runner;
};

/// Prepares tasks for their attempts in a run, and records their code. Throws if one cannot be attempted.
std::unique_ptr<PreparedSteps> prepareForRun(const RunContext &context, const QList<const Task *> &tasks,
                                             Scope &scope);

/// The child run that the next attempt goes on with, or 0. A second child would write again what the first
/// has written.
qint64 childRunToRepair(const RunContext &context, const Task &task, const Subject &subject,
                        const Status &before);

} // namespace rowcall
