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
    BatchRunner(const RunContext &context, const PreparedTask &prepared, qint64 inputsId,
                const LoopInputs &inputs, std::vector<Status> &statuses);

    /// Gives how many were answered together.
    qsizetype run(std::span<const int> numbers);

private:
    /// Gives the numbers of those that are left to do.
    QList<int> runBatch(const Batch<TaskOutput> &batch, const QList<int> &numbers,
                        const QList<Bindings> &parameters);
    void runAlone(int number);
    Attempt nextAttempt(int number, qint64 start) const;

    const RunContext &m_context;
    const PreparedTask &m_prepared;
    qint64 m_inputsId;
    const LoopInputs &m_inputs;
    std::vector<Status> &m_statuses;
    AttemptRunner m_single;
};

} // namespace rowcall
