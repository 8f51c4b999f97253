#pragma once

#include <functional>
#include <thread>

namespace rowcall {

/// While it lives, Ctrl+C or SIGTERM calls a function on another thread; a second one ends the process.
/// One at a time.
class InterruptWatcher
{
public:
    explicit InterruptWatcher(std::function<void()> onInterrupt);
    ~InterruptWatcher();

private:
    std::jthread m_thread;
};

} // namespace rowcall
