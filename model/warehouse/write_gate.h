#pragma once

#include "model/data/error.h"

#include <condition_variable>
#include <functional>
#include <mutex>
#include <stop_token>

namespace rowcall {

/// Decides which writing attempts may run side by side in one warehouse.
class WriteGate
{
public:
    enum class Access {
        Shared,
        InTurn, ///< Beside shared writers, but not beside another of its own kind.
        Alone,
    };

    /// Permission to write, for as long as it lives.
    class Pass
    {
    public:
        /// Waits for its turn. Throws if `stop` is requested first.
        Pass(WriteGate &gate, Access access, const std::stop_token &stop);
        ~Pass();
        Q_DISABLE_COPY_MOVE(Pass)

        /// Whether another writer has run beside this one.
        bool hadCompany() const;

    private:
        WriteGate &m_gate;
        Access m_access;
        bool m_foundCompany = false;
        quint64 m_entry = 0;
    };

    /// Calls `write` when others allow, and again, alone, if it collides with one.
    void runInCompany(Access access, const std::stop_token &stop, const std::function<void()> &write,
                      bool (*mayBeCollision)(const Error &));

private:
    bool admits(Access access) const;

    std::mutex m_mutex;
    std::condition_variable_any m_changed;
    int m_inside = 0;
    int m_wantAlone =
        0; ///< Waiting or inside. They go first, or a stream of shared writers would starve them.
    bool m_turnTaken = false;
    quint64 m_entries = 0;
};

} // namespace rowcall
