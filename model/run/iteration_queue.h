#pragma once

#include "model/data/row_index.h"

#include <mutex>
#include <span>

namespace rowcall {

/// Hands a loop's iterations out to its workers. Those with the same key go to one worker, in their order, so
/// they never run at the same time.
class IterationQueue
{
public:
    /// `numbers` are ascending. Without `keys`, any may run side by side.
    IterationQueue(QList<int> numbers, const RowIndex *keys);

    qsizetype size() const { return m_numbers.size(); }
    /// At least `wanted` while there are that many; none at the end. Safe to use from any thread.
    std::span<const int> take(qsizetype wanted);

private:
    QList<int> m_numbers;
    std::vector<bool> m_followsSameKey;
    std::mutex m_mutex;
    qsizetype m_taken = 0;
};

} // namespace rowcall
