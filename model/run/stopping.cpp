#include "model/run/stopping.h"

#include <condition_variable>

namespace rowcall {

void RunStop::request(State reason, const QString &message)
{
    {
        const std::lock_guard lock(m_mutex);
        if (m_reason != State::Running)
            return;
        m_reason = reason;
        m_message = message;
    }
    m_source.request_stop();
}

State RunStop::reason() const
{
    const std::lock_guard lock(m_mutex);
    return m_reason;
}

QString RunStop::message() const
{
    const std::lock_guard lock(m_mutex);
    return m_message;
}

Deadline::Deadline(int seconds, std::function<void()> onExpiry)
{
    if (seconds <= 0)
        return;
    const auto expiry = std::chrono::steady_clock::now() + std::chrono::seconds(seconds);
    m_timer = std::jthread([expiry, onExpiry = std::move(onExpiry)](const std::stop_token &met) {
        if (sleepUntil(expiry, met))
            onExpiry();
    });
}

bool sleepUntil(std::chrono::steady_clock::time_point moment, const std::stop_token &stop)
{
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_until(lock, stop, moment, [] { return false; });
    return !stop.stop_requested();
}

} // namespace rowcall
