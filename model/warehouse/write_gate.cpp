#include "model/warehouse/write_gate.h"

namespace rowcall {

bool WriteGate::admits(Access access) const
{
    if (access == Access::Alone)
        return m_inside == 0;
    return m_wantAlone == 0 && !(access == Access::InTurn && m_turnTaken);
}

WriteGate::Pass::Pass(WriteGate &gate, Access access, const std::stop_token &stop)
    : m_gate(gate)
    , m_access(access)
{
    std::unique_lock lock(gate.m_mutex);
    const int alone = access == Access::Alone ? 1 : 0;
    gate.m_wantAlone += alone;
    if (!gate.m_changed.wait(lock, stop, [&] { return gate.admits(access); })) {
        gate.m_wantAlone -= alone;
        gate.m_changed.notify_all();
        throw Error(Tr::tr("Stopped while waiting for another writer."));
    }
    m_foundCompany = gate.m_inside++ > 0;
    m_entry = ++gate.m_entries;
    gate.m_turnTaken |= access == Access::InTurn;
}

WriteGate::Pass::~Pass()
{
    const std::lock_guard lock(m_gate.m_mutex);
    --m_gate.m_inside;
    if (m_access == Access::Alone)
        --m_gate.m_wantAlone;
    if (m_access == Access::InTurn)
        m_gate.m_turnTaken = false;
    m_gate.m_changed.notify_all();
}

bool WriteGate::Pass::hadCompany() const
{
    const std::lock_guard lock(m_gate.m_mutex);
    return m_foundCompany || m_gate.m_entries != m_entry;
}

void WriteGate::runInCompany(Access access, const std::stop_token &stop, const std::function<void()> &write,
                             bool (*mayBeCollision)(const Error &))
{
    {
        const Pass pass(*this, access, stop);
        try {
            write();
            return;
        } catch (const Error &error) {
            if (access == Access::Alone || !mayBeCollision(error) || !pass.hadCompany())
                throw;
        }
    }
    const Pass alone(*this, Access::Alone, stop);
    write();
}

} // namespace rowcall
