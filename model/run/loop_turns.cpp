#include "model/run/loop_turns.h"

#include "model/data/error.h"

namespace rowcall {

LoopTurns::Turn::Turn(LoopTurns &turns, const QString &job, const QString &loop, const std::stop_token &stop)
    : m_turns(turns)
    , m_loop(job, loop)
{
    std::unique_lock lock(turns.m_mutex);
    if (!turns.m_turnEnded.wait(lock, stop, [this] { return !m_turns.m_taken.contains(m_loop); }))
        throw Error(Tr::tr("Stopped while waiting for another run of this loop."));
    turns.m_taken.insert(m_loop);
}

LoopTurns::Turn::~Turn()
{
    const std::lock_guard lock(m_turns.m_mutex);
    m_turns.m_taken.remove(m_loop);
    m_turns.m_turnEnded.notify_all();
}

} // namespace rowcall
