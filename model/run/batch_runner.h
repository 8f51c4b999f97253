#pragma once

#include "model/job/loop_inputs.h"
#include "model/run/attempt_runner.h"

#include <span>

namespace rowcall {

/// Makes and records the attempts of several iterations together. Those that cannot be, or whose batch fails,
/// are narrowed down until each is made by itself.
class BatchRunner
{
public:
    /// `statuses` has one for each of `inputs`, and is kept up to date.
    BatchRunner(const RunContext &context, const PreparedSteps &steps, Batching batching, qint64 inputsId,
                const LoopInputs &inputs, std::vector<Status> &statuses);

    /// Gives how many were answered together.
    qsizetype run(std::span<const int> numbers);

private:
    qsizetype runQueries(std::span<const int> numbers);
    qsizetype runWrites(std::span<const int> numbers);
    qsizetype runHalves(std::span<const int> numbers);
    /// Nothing if a step's parameters cannot be resolved.
    std::optional<Bindings> parametersOf(int number, int step) const;
    /// False if they are left to do.
    bool answerTogether(const Batch<TaskOutput> &batch, const QList<int> &numbers,
                        const QList<Bindings> &parameters);
    bool commitTogether(std::span<const int> numbers);
    void runAlone(int number);
    Attempt nextAttempt(int number, qint64 start) const;

    const RunContext &m_context;
    const PreparedSteps &m_steps;
    Batching m_batching;
    qint64 m_inputsId;
    const LoopInputs &m_inputs;
    std::vector<Status> &m_statuses;
    AttemptRunner m_single;
};

} // namespace rowcall
