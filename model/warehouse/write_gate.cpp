#include "model/warehouse/write_gate.h"

namespace rowcall {

bool WriteGate::admits(const TableClaim &claim) const
{
    return (claim.isEverything() || m_wantEverything == 0)
           && std::ranges::none_of(m_inside,
                                   [&claim](const TableClaim *other) { return claim.conflictsWith(*other); });
}

WriteGate::Pass::Pass(WriteGate &gate, TableClaim claim, const std::stop_token &stop)
    : m_gate(gate)
    , m_claim(std::move(claim))
{
    std::unique_lock lock(gate.m_mutex);
    const int everything = m_claim.isEverything() ? 1 : 0;
    gate.m_wantEverything += everything;
    if (!gate.m_changed.wait(lock, stop, [&] { return gate.admits(m_claim); })) {
        gate.m_wantEverything -= everything;
        gate.m_changed.notify_all();
        throw Error(Tr::tr("Stopped while waiting for another writer."));
    }
    m_foundOthers = !gate.m_inside.isEmpty();
    gate.m_inside << &m_claim;
    m_entry = ++gate.m_entries;
}

WriteGate::Pass::~Pass()
{
    const std::lock_guard lock(m_gate.m_mutex);
    m_gate.m_inside.removeOne(&m_claim);
    m_gate.m_wantEverything -= m_claim.isEverything() ? 1 : 0;
    m_gate.m_changed.notify_all();
}

bool WriteGate::Pass::wasShared() const
{
    const std::lock_guard lock(m_gate.m_mutex);
    return m_foundOthers || m_gate.m_entries != m_entry;
}

void WriteGate::write(TableClaim claim, const std::stop_token &stop, const std::function<void()> &write,
                      const std::function<bool(const Error &)> &mayBeCollision)
{
    {
        const Pass pass(*this, std::move(claim), stop);
        try {
            write();
            return;
        } catch (const Error &error) {
            if (!pass.wasShared() || !mayBeCollision(error))
                throw;
        }
    }
    const Pass alone(*this, TableClaim::everything(), stop);
    write();
}

} // namespace rowcall
