#pragma once

#include "model/warehouse/server/server_markers.h"
#include "model/warehouse/server/server_warehouse.h"

#include <QDeadlineTimer>

namespace rowcall {

/// A session on any kind of server. It connects when it first has to, and again after a lost connection.
class ServerSession final : public Session
{
public:
    explicit ServerSession(ServerWarehouse &warehouse);
    ~ServerSession() override;
    Q_DISABLE_COPY_MOVE(ServerSession)

    SqlResult runAttempt(const Script &script, const Bindings &bindings, Ending ending, std::stop_token stop,
                         const Receipt &receipt) override;
    Batching batchingOf(const Script &script) override;
    QList<Batch<SqlResult>> planBatches(const Script &script, const QList<Bindings> &attempts,
                                        const std::stop_token &stop) override;
    SqlResult runStep(const Script &script, const Bindings &bindings, std::stop_token stop) override;
    void forgetState() override;
    QString sparkUrl(const std::stop_token &stop) override;
    SqlResult execute(const Script &script, const Bindings &bindings, qsizetype pageRows,
                      std::stop_token stop) override;
    void append(const TableName &table, const RowSet &rows) override;
    bool isInTransaction() const override;
    SqlResult fetchMore(qsizetype pageRows, std::stop_token stop) override;
    bool isOneSelect(const Script &script) override;
    bool hasHiddenEffects(const Statement &query, const std::stop_token &stop) override;
    Preview preview(const Script &script, const Bindings &bindings, qsizetype maxRows,
                    std::stop_token stop) override;
    void checkSyntax(const Script &script, const std::stop_token &stop) override;
    void checkValues(const Script &script, const Bindings &bindings, const std::stop_token &stop) override;
    QString lastingEffect(const Script &script) override;
    QStringList soleTable(const Script &script, const std::stop_token &stop) override;
    bool redefinesAny(const Script &, const QStringList &) override { return true; }

    ServerConnection &connection(const std::stop_token &stop);
    /// One statement, whose numbers are left as the connection gives them.
    SqlResult run(const Statement &statement, const Bindings &bindings, const Extent &extent,
                  const std::stop_token &stop);

private:
    SqlResult runBesideOthers(const Script &script, const Bindings &bindings, Ending ending,
                              const std::stop_token &stop);
    SqlResult runOnce(const Script &script, const Bindings &bindings, bool isWrapped, Ending ending,
                      const std::stop_token &stop);
    SqlResult runStatements(const Script &script, const Bindings &bindings, qsizetype pageRows,
                            const std::stop_token &stop);
    QList<SqlResult> runTogether(const Statement &query, const QList<Bindings> &attempts,
                                 const std::stop_token &stop);
    ServerStatement bound(const Statement &statement, const Bindings &bindings, const std::stop_token &stop);
    Value valueOfName(const Statement &expression, const Bindings &bindings, const std::stop_token &stop);
    void forgetPlans();

    ServerWarehouse &m_warehouse;
    std::unique_ptr<ServerConnection> m_connection;
    ServerMarkers m_markers;
    bool m_hasState = false;
    bool m_mustForget = false;
    bool m_hasUnreadRows = false;
    Fields m_pagedColumns;
    std::optional<Error> m_slowFailure;
    QDeadlineTimer m_slowFailureStands;
};

} // namespace rowcall
