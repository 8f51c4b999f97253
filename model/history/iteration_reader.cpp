#include "model/history/iteration_reader.h"

#include "model/history/history.h"
#include "model/job/loop_inputs.h"

#include <future>

namespace rowcall {
namespace {

constexpr qsizetype iterationsPerPage = 10'000;
constexpr qint64 outputRowsPerPage = 100'000;

/// As many iterations from the index `first` on as make a page.
std::vector<IterationRecord> readIterationPage(History &history, const TaskRecord &loop, Outputs outputs,
                                               int step, qsizetype first)
{
    const LoopInputs inputs(history.inputs(loop.output, first, iterationsPerPage));
    QList<Attempt> attempts = history.latestAttempts(loop.output.id, first, inputs.count());
    for (Attempt &attempt : attempts) {
        if (attempt.status.state == State::Queued)
            attempt.status.state = loop.waitingState();
    }
    const int stepCount = std::max(int(loop.steps.size()), 1);
    const bool readsSteps = stepCount > 1 && (step != wholeRow || outputs == Outputs::ReadEachStep);
    const QList<QList<Attempt>> steps =
        readsSteps ? history.stepsOf(attempts, stepCount) : QList<QList<Attempt>>();

    std::vector<IterationRecord> page;
    page.reserve(inputs.count());
    QList<StoredRows> stored;
    QList<RowSet *> places;
    qint64 outputRows = 0;
    const auto want = [&](const StoredRows &output, RowSet &place) {
        if (outputs == Outputs::Skip || output.id == 0)
            return;
        stored << output;
        places << &place;
        outputRows += output.count;
    };
    for (qsizetype index = 0; index < attempts.size() && outputRows < outputRowsPerPage; ++index) {
        if (readsSteps && step != wholeRow)
            attempts[index] = steps[index][step];
        page.push_back({int(first + index + 1), inputs.item(index), std::move(attempts[index])});
        IterationRecord &record = page.back();
        if (outputs == Outputs::ReadEachStep && readsSteps) {
            record.steps.reserve(stepCount);
            for (const Attempt &attempt : steps[index])
                want(attempt.output, record.steps.emplace_back(StepResult{attempt}).rows);
        } else if (step != wholeRow || record.attempt.status.step == stepCount - 1) {
            want(record.attempt.output, record.rows);
        }
    }
    for (qsizetype index = 0; RowSet & rows : history.results().read(stored))
        *places[index++] = std::move(rows);
    for (IterationRecord &record : page) {
        if (outputs == Outputs::ReadEachStep && !readsSteps)
            record.steps = {{record.attempt, record.rows}};
        else if (outputs == Outputs::ReadEachStep)
            record.rows = record.steps.last().rows;
    }
    return page;
}

} // namespace

void forEachIteration(History &history, const TaskRecord &loop, Outputs outputs,
                      const std::function<void(const IterationRecord &)> &visit, int step)
{
    const auto read = [&](qsizetype first) {
        return first < loop.output.count ? readIterationPage(history, loop, outputs, step, first)
                                         : std::vector<IterationRecord>();
    };
    // Reading takes about as long as printing, so the next page is read meanwhile.
    for (std::vector page = read(0); !page.empty();) {
        std::future next = std::async(std::launch::async, read, page.back().number);
        for (const IterationRecord &iteration : std::exchange(page, {}))
            visit(iteration);
        page = next.get();
    }
}

} // namespace rowcall
