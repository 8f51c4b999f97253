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
                                               qsizetype first)
{
    const LoopInputs inputs(history.inputs(loop.output, first, iterationsPerPage));
    std::vector<IterationRecord> page;
    page.reserve(inputs.count());
    QList<StoredRows> stored;
    qint64 outputRows = 0;
    for (Attempt &attempt : history.latestAttempts(loop.output.id, first, inputs.count())) {
        if (attempt.status.state == State::Queued)
            attempt.status.state = loop.waitingState();
        if (outputs == Outputs::Read) {
            stored << attempt.output;
            outputRows += attempt.output.count;
        }
        const auto index = qsizetype(page.size());
        page.push_back({int(first + index + 1), inputs.item(index), std::move(attempt)});
        if (outputRows >= outputRowsPerPage)
            break;
    }
    for (size_t index = 0; RowSet & rows : history.results().read(stored))
        page[index++].rows = std::move(rows);
    return page;
}

} // namespace

void forEachIteration(History &history, const TaskRecord &loop, Outputs outputs,
                      const std::function<void(const IterationRecord &)> &visit)
{
    const auto read = [&](qsizetype first) {
        return first < loop.output.count ? readIterationPage(history, loop, outputs, first)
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
