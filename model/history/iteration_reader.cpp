#include "model/history/iteration_reader.h"

#include "model/history/history.h"
#include "model/job/loop_inputs.h"

namespace rowcall {
namespace {

constexpr qsizetype iterationsPerPage = 20'000;
constexpr qint64 outputRowsPerPage = 200'000;

/// The outputs of as many attempts from `first` on as make a page.
QList<RowSet> readOutputPage(History &history, const QList<Attempt> &attempts, qsizetype first)
{
    QList<StoredRows> stored;
    qint64 rows = 0;
    for (qsizetype i = first; i < attempts.size() && rows < outputRowsPerPage; ++i) {
        stored << attempts[i].output;
        rows += attempts[i].output.count;
    }
    return history.results().read(stored);
}

} // namespace

void forEachIteration(History &history, const TaskRecord &loop, Outputs outputs,
                      const std::function<void(const IterationRecord &)> &visit)
{
    for (qsizetype first = 0; first < loop.output.count; first += iterationsPerPage) {
        const LoopInputs inputs(history.inputs(loop.output, first, iterationsPerPage));
        const QList<Attempt> attempts = history.latestAttempts(loop.output.id, first, inputs.count());
        QList<RowSet> unvisitedOutputs;
        for (qsizetype i = 0; i < inputs.count(); ++i) {
            IterationRecord iteration{int(first + i + 1), inputs.item(i), attempts[i]};
            if (iteration.attempt.status.attempts == 0)
                iteration.attempt.status.state = loop.waitingState();
            if (outputs == Outputs::Read) {
                if (unvisitedOutputs.isEmpty())
                    unvisitedOutputs = readOutputPage(history, attempts, i);
                iteration.rows = unvisitedOutputs.takeFirst();
            }
            visit(iteration);
        }
    }
}

} // namespace rowcall
