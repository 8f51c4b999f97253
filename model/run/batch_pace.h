#pragma once

#include "model/warehouse/warehouse.h"

#include <mutex>

namespace rowcall {

/// Decides from measured times how many of a loop's iterations a worker takes at once. Shared by the workers.
class BatchPace
{
public:
    static constexpr qsizetype minLoopSize = 16;

    explicit BatchPace(Batching batching);

    qsizetype nextSize() const;
    /// Times are in microseconds. `batched` of the `size` iterations were answered together, the others one
    /// by one.
    void note(qsizetype size, qsizetype batched, qint64 time);

private:
    mutable std::mutex m_mutex;
    Batching m_batching;
    int m_singles = 0;
    qint64 m_singleTime = std::numeric_limits<qint64>::max();
    qsizetype m_size = 1;
};

} // namespace rowcall
