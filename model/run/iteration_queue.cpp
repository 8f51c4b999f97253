#include "model/run/iteration_queue.h"

namespace rowcall {

IterationQueue::IterationQueue(QList<int> numbers, const RowIndex *keys)
    : m_numbers(std::move(numbers))
    , m_followsSameKey(m_numbers.size())
{
    if (!keys || keys->isUnique())
        return;
    const auto keyOf = [keys](int number) { return keys->firstLike(number - 1); };
    std::ranges::stable_sort(m_numbers, {}, keyOf);
    for (qsizetype place = 1; place < m_numbers.size(); ++place)
        m_followsSameKey[place] = keyOf(m_numbers.at(place)) == keyOf(m_numbers.at(place - 1));
}

std::span<const int> IterationQueue::take(qsizetype wanted)
{
    const std::lock_guard lock(m_mutex);
    const qsizetype first = m_taken;
    m_taken = std::min(first + wanted, size());
    while (m_taken < size() && m_followsSameKey[m_taken])
        ++m_taken;
    return {m_numbers.constData() + first, size_t(m_taken - first)};
}

} // namespace rowcall
