#pragma once

#include "model/warehouse/server/server_session.h"

namespace rowcall {

class ServerTaskSession final : public TaskSession
{
public:
    explicit ServerTaskSession(ServerWarehouse &warehouse);

    SqlResult runAttempt(const Script &script, const Bindings &bindings, Ending ending, std::stop_token stop,
                         const Receipt &receipt) override;
    Batching batchingOf(const Script &script) override;
    QList<Batch<SqlResult>> planBatches(const Script &script, const QList<Bindings> &attempts,
                                        const std::stop_token &stop) override;
    SqlResult runStep(const Script &script, const Bindings &bindings, std::stop_token stop) override;
    void forgetState() override { m_session.forgetState(); }
    QString sparkUrl(const std::stop_token &stop) override;
    bool hasHiddenEffects(const Statement &query, const std::stop_token &stop) override;

private:
    SqlResult runBesideOthers(const Script &script, const Bindings &bindings, Ending ending,
                              const std::stop_token &stop);
    SqlResult runOnce(const Script &script, const Bindings &bindings, bool isWrapped, Ending ending,
                      const std::stop_token &stop);
    QList<SqlResult> runTogether(const Statement &query, const QList<Bindings> &attempts,
                                 const std::stop_token &stop);

    ServerWarehouse &m_warehouse;
    ServerSession m_session;
};

} // namespace rowcall
