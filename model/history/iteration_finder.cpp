#include "model/history/iteration_finder.h"

#include "model/history/history.h"

namespace rowcall {

namespace {

/// A grid asks for each row that it paints, so a long chain of equal rows is not followed to its end.
constexpr int maxEqualRowsCompared = 100;

int urgencyOf(State state)
{
    return state == State::Running ? 3 : needsRepair(state) ? 2 : state == State::Queued ? 1 : 0;
}

} // namespace

IterationFinder::IterationFinder(History &history, const StoredRows &inputs, const QStringList &columns,
                                 const QStringList &key, const std::stop_token &stop)
{
    const RowSet rows = history.inputs(inputs, 0, inputs.count);
    m_shared = SharedColumns(columns, namesOf(rows.columns()), key);
    if (!m_shared.names.isEmpty())
        m_index = RowIndex(rows, m_shared.names, stop);
}

std::optional<Status> IterationFinder::statusOf(const TextRow &row, const StatusAt &statusAt) const
{
    std::optional<Status> worst;
    qsizetype index = m_index.find(rowKey(row, m_shared.left));
    for (int seen = 0; index >= 0 && seen < maxEqualRowsCompared; index = m_index.nextLike(index), ++seen) {
        const std::optional<Status> status = statusAt(int(index));
        if (status && (!worst || urgencyOf(status->state) > urgencyOf(worst->state)))
            worst = status;
    }
    return worst;
}

} // namespace rowcall
