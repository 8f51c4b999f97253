#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

namespace rowcall {

/// Does work on a thread of its own after each spell of activity, and sleeps until the next.
class IdleWorker
{
public:
    /// The work gives false if it has to be tried again.
    void start(std::function<bool()> work);
    /// Waits for work that is going.
    void stop();

    /// Cheap, and safe to call from any thread.
    void noteActivity();

private:
    void loop(const std::function<bool()> &work, const std::stop_token &stop);

    std::mutex m_mutex;
    std::condition_variable_any m_woken;
    std::atomic<bool> m_wasActive = false;
    std::jthread m_thread;
};

} // namespace rowcall
