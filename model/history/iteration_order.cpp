#include "model/history/iteration_order.h"

#include <numeric>

namespace rowcall {
namespace {

std::optional<qint64> sortValueOf(const Status &status, const IterationQuery &query)
{
    // What went wrong comes first.
    const auto rankOf = [](State state) { return int(state) + (needsRepair(state) ? 0 : stateCount); };
    if (status.state == State::Queued)
        return std::nullopt;
    if (query.sortBy == IterationQuery::StateOf)
        return rankOf(status.state);
    if (query.sortBy == IterationQuery::StepState)
        return rankOf(stateOfStep(status, query.key.column));
    if (status.state == State::Unchanged)
        return std::nullopt;
    if (query.sortBy == IterationQuery::Duration)
        return status.duration < 0 ? std::nullopt : std::optional(status.duration);
    return query.sortBy == IterationQuery::Start ? status.start : status.attempts;
}

RowOrder matching(History &history, const TaskRecord &loop, const QString &text, const RowSet &inputs,
                  const std::stop_token &stop)
{
    RowOrder byError;
    history.forEachFailure(loop.output.id, [&](const Attempt &attempt) {
        if (attempt.error.contains(text, Qt::CaseInsensitive))
            byError.push_back(attempt.subject.iteration - 1);
    });
    RowOrder either;
    std::ranges::set_union(rowsHolding(inputs, text, stop), byError, std::back_inserter(either));
    return either;
}

} // namespace

RowOrder orderIterations(History &history, const TaskRecord &loop, const IterationQuery &query,
                         const RowSet &inputs, const std::vector<Status> &statuses,
                         const std::stop_token &stop)
{
    RowOrder order(size_t(loop.output.count));
    std::iota(order.begin(), order.end(), 0);
    if (!query.text.isEmpty())
        order = matching(history, loop, query.text, inputs, stop);
    if (!query.only.isEmpty())
        std::erase_if(order,
                      [&query](int index) { return !std::ranges::binary_search(query.only, index + 1); });

    if (query.needsStatuses())
        sortRows(order, query.key.order,
                 [&](int index) { return sortValueOf(statuses.at(size_t(index)), query); });
    else if (query.key.column >= 0 && query.sortBy == IterationQuery::Input)
        sortByColumn(order, inputs, query.key);
    else if (query.key.order == Qt::DescendingOrder)
        std::ranges::reverse(order);
    return order;
}

} // namespace rowcall
