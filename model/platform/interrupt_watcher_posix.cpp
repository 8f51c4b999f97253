#include "model/platform/interrupt_watcher.h"

#include <csignal>
#include <semaphore.h>

namespace rowcall {
namespace {

// Posting a semaphore is one of the few things that a signal handler may do.
sem_t interruptions;

void setHandler(void (*handler)(int))
{
    struct sigaction action = {};
    action.sa_handler = handler;
    action.sa_flags = SA_RESETHAND | SA_RESTART;
    sigaction(SIGINT, &action, nullptr);
    sigaction(SIGTERM, &action, nullptr);
}

} // namespace

InterruptWatcher::InterruptWatcher(std::function<void()> onInterrupt)
{
    sem_init(&interruptions, 0, 0);
    setHandler([](int) { sem_post(&interruptions); });
    m_thread = std::jthread([onInterrupt = std::move(onInterrupt)](const std::stop_token &done) {
        while (sem_wait(&interruptions) != 0) {
        }
        if (!done.stop_requested())
            onInterrupt();
    });
}

InterruptWatcher::~InterruptWatcher()
{
    setHandler(SIG_DFL);
    m_thread.request_stop();
    sem_post(&interruptions);
}

} // namespace rowcall
