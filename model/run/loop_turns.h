#pragma once

#include <QSet>
#include <QString>

#include <condition_variable>
#include <mutex>
#include <stop_token>

namespace rowcall {

/// Lets one run at a time go through a loop that remembers its rows. Two at once would both find a row not
/// done, and both do it.
class LoopTurns
{
public:
    class Turn
    {
    public:
        /// Waits. Throws if `stop` is requested first.
        Turn(LoopTurns &turns, const QString &job, const QString &loop, const std::stop_token &stop);
        ~Turn();
        Q_DISABLE_COPY_MOVE(Turn)

    private:
        LoopTurns &m_turns;
        std::pair<QString, QString> m_loop;
    };

private:
    std::mutex m_mutex;
    std::condition_variable_any m_turnEnded;
    QSet<std::pair<QString, QString>> m_taken;
};

} // namespace rowcall
