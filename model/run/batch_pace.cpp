#include "model/run/batch_pace.h"

namespace rowcall {
namespace {

// The first attempts of a loop are slow, because nothing is prepared or in memory yet.
constexpr int singlesToTime = 3;
constexpr qsizetype firstSize = 64;
constexpr qsizetype firstQuerySize = 512; // Each batch of a query costs a whole scan.
constexpr qsizetype maxSize = 16'384;
constexpr qsizetype growth = 16;
// Long enough to make a batch's own cost small, and short enough for the table to stay live.
constexpr qint64 wantedTime = 250'000;
constexpr qint64 timeToJudge = 50'000;
constexpr qsizetype minCommitSize = 16;
constexpr qint64 maxTimeForRoundTrips = 2000;

} // namespace

BatchPace::BatchPace(Batching batching)
    : m_batching(batching)
{
}

qsizetype BatchPace::nextSize() const
{
    const std::lock_guard lock(m_mutex);
    return m_batching == Batching::None ? 1 : m_size;
}

void BatchPace::note(qsizetype size, qsizetype batched, qint64 time)
{
    const std::lock_guard lock(m_mutex);
    time = std::max<qint64>(time, 1);
    if (size == 1) {
        m_singleTime = std::min(m_singleTime, time);
        ++m_singles;
        if (m_singles != singlesToTime)
            return;
        m_size = m_batching == Batching::OneQuery ? firstQuerySize : firstSize;
        // A shared commit or round trip saves little where each iteration is long.
        if ((m_batching == Batching::OneCommit && wantedTime / m_singleTime < minCommitSize)
            || (m_batching == Batching::OneRoundTrip && m_singleTime > maxTimeForRoundTrips))
            m_batching = Batching::None;
        return;
    }
    const bool isSlower = time / size > m_singleTime && (time > timeToJudge || size == maxSize);
    if (batched == 0 || isSlower) {
        m_batching = Batching::None;
        return;
    }
    // A scan that takes long by itself is shared by more rows, not by fewer.
    const qint64 budget = std::max(wantedTime, m_batching == Batching::OneQuery ? 10 * m_singleTime : 0);
    m_size = std::clamp<qsizetype>(size * budget / time, std::min(firstSize, m_size),
                                   std::min(std::max(size * growth, m_size), maxSize));
}

} // namespace rowcall
