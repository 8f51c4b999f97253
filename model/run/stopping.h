#pragma once

#include "model/history/state.h"

#include <chrono>
#include <functional>
#include <mutex>
#include <thread>

namespace rowcall {

/// Tells all work of one run to end, and why. The first request decides.
class RunStop
{
public:
    void request(State reason, const QString &message = {});

    std::stop_token token() const { return m_source.get_token(); }
    bool isRequested() const { return m_source.stop_requested(); }
    State reason() const;
    QString message() const;

private:
    mutable std::mutex m_mutex;
    std::stop_source m_source;
    State m_reason = State::Running;
    QString m_message;
};

/// Calls a function, on another thread, if it lives for longer than a timeout. A timeout of 0 is none.
class Deadline
{
public:
    Deadline(int seconds, std::function<void()> onExpiry);

private:
    std::jthread m_timer;
};

/// Waits until `moment`. False if `stop` was requested first.
bool sleepUntil(std::chrono::steady_clock::time_point moment, const std::stop_token &stop);

} // namespace rowcall
