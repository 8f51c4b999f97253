#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

namespace rowcall {

/// Does a chore on a thread of its own each time that activity has died down, and sleeps until the next.
class IdleWorker
{
public:
    /// The chore gives false if it has to be tried again.
    void start(std::function<bool()> chore);
    /// Waits for a chore that is going.
    void stop();

    /// Cheap, and safe to call from any thread.
    void noteActivity();

private:
    void work(const std::function<bool()> &chore, const std::stop_token &stop);

    std::mutex m_mutex;
    std::condition_variable_any m_woken;
    std::atomic<bool> m_wasActive = false;
    std::jthread m_thread;
};

} // namespace rowcall
