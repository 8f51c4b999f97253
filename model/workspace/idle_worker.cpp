#include "model/workspace/idle_worker.h"

#include <utility>

namespace rowcall {
namespace {

constexpr auto quietTime = std::chrono::milliseconds(300);

} // namespace

void IdleWorker::start(std::function<bool()> work)
{
    m_thread =
        std::jthread([this, work = std::move(work)](const std::stop_token &stop) { loop(work, stop); });
}

void IdleWorker::stop()
{
    m_thread = {};
}

void IdleWorker::noteActivity()
{
    if (m_wasActive.exchange(true))
        return;
    const std::lock_guard lock(m_mutex);
    m_woken.notify_one();
}

void IdleWorker::loop(const std::function<bool()> &work, const std::stop_token &stop)
{
    for (bool isDue = false;;) {
        std::unique_lock lock(m_mutex);
        m_woken.wait(lock, stop, [&] { return isDue || m_wasActive; });
        m_wasActive = false;
        m_woken.wait_for(lock, stop, quietTime, [] { return false; });
        lock.unlock();
        if (stop.stop_requested())
            return;
        isDue = m_wasActive || !work();
    }
}

} // namespace rowcall
