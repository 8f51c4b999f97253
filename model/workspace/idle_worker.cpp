#include "model/workspace/idle_worker.h"

#include <utility>

namespace rowcall {
namespace {

constexpr auto quietTime = std::chrono::milliseconds(300);

} // namespace

void IdleWorker::start(std::function<bool()> chore)
{
    m_thread =
        std::jthread([this, chore = std::move(chore)](const std::stop_token &stop) { work(chore, stop); });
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

void IdleWorker::work(const std::function<bool()> &chore, const std::stop_token &stop)
{
    for (bool isDue = false;;) {
        std::unique_lock lock(m_mutex);
        m_woken.wait(lock, stop, [&] { return isDue || m_wasActive; });
        m_wasActive = false;
        m_woken.wait_for(lock, stop, quietTime, [] { return false; });
        lock.unlock();
        if (stop.stop_requested())
            return;
        isDue = m_wasActive || !chore();
    }
}

} // namespace rowcall
