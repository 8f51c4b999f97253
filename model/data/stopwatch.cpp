#include "model/data/stopwatch.h"

#include "model/data/temporal.h"

namespace rowcall {

Stopwatch::Stopwatch()
    : m_wallStart(currentMicroseconds())
    , m_start(std::chrono::steady_clock::now())
{
}

qint64 Stopwatch::elapsedMicroseconds() const
{
    return std::chrono::duration_cast<std::chrono::microseconds>(std::chrono::steady_clock::now() - m_start)
        .count();
}

} // namespace rowcall
