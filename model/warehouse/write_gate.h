#pragma once

#include "model/data/error.h"
#include "model/warehouse/table_claim.h"

#include <condition_variable>
#include <mutex>

namespace rowcall {

/// Decides which writing attempts may run side by side in one warehouse.
class WriteGate
{
public:
    /// Permission to write, for as long as it lives.
    class Pass
    {
    public:
        /// Waits until no writer has a claim that conflicts. Throws if `stop` is requested first.
        Pass(WriteGate &gate, TableClaim claim, const std::stop_token &stop);
        ~Pass();
        Q_DISABLE_COPY_MOVE(Pass)

        /// Whether another writer has run beside this one.
        bool wasShared() const;

    private:
        WriteGate &m_gate;
        TableClaim m_claim;
        bool m_foundOthers = false;
        quint64 m_entry = 0;
    };

    /// Calls `write` when others allow, and again, alone, if it collides with one.
    void write(TableClaim claim, const std::stop_token &stop, const std::function<void()> &write,
               const std::function<bool(const Error &)> &mayBeCollision);

private:
    bool admits(const TableClaim &claim) const;

    std::mutex m_mutex;
    std::condition_variable_any m_changed;
    QList<const TableClaim *> m_inside;
    /// Waiting or inside. They go first, or a stream of other writers would keep them out.
    int m_wantEverything = 0;
    quint64 m_entries = 0;
};

} // namespace rowcall
