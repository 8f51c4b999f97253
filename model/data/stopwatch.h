#pragma once

#include <QtGlobal>

#include <chrono>

namespace rowcall {

/// Notes when something started, and times it by a clock that nobody can set.
class Stopwatch
{
public:
    Stopwatch();

    qint64 startMicroseconds() const { return m_wallStart; }
    std::chrono::steady_clock::time_point start() const { return m_start; }
    qint64 elapsedMicroseconds() const;

private:
    qint64 m_wallStart;
    std::chrono::steady_clock::time_point m_start;
};

} // namespace rowcall
