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

    SqlResult execute(const Script &script, const Bindings &bindings, qsizetype pageRows,
                      std::stop_token stop) override;
    void append(const TableName &table, const RowSet &rows, const std::stop_token &stop) override;
    std::optional<Fields> storedColumnsOf(const TableName &table, const std::stop_token &stop) override;
    bool isInTransaction() const override;
    void transact(const std::function<void()> &work, const std::stop_token &stop) override;
    SqlResult fetchMore(qsizetype pageRows, std::stop_token stop) override;
    ServerConnection &connection(const std::stop_token &stop);
    /// Changes whenever connection() has had to connect.
    int connectionNumber() const { return m_connectionNumber; }
    /// One statement, whose numbers are left as the connection gives them.
    SqlResult run(const Statement &statement, const Bindings &bindings, const Extent &extent,
                  const std::stop_token &stop);

    /// Unlike execute(), it stays on the present connection.
    SqlResult runScript(const Script &script, const Bindings &bindings, qsizetype pageRows,
                        const std::stop_token &stop);
    /// Resolves IDENTIFIER clauses and markers on the present connection.
    ServerStatement bind(const Statement &statement, const Bindings &bindings, const std::stop_token &stop);

    /// Whether a statement may have left settings or temporary tables.
    bool hasState() const { return m_hasState; }
    /// For work on the connection that the session does not see, which may have done anything.
    void noteOutsideWork();
    /// The next statement sees none of that state.
    void forgetState();
    /// The same for what the server's session has cached.
    void startAnew()
    {
        m_hasState = true;
        forgetState();
    }

private:
    Value valueOfName(const Statement &expression, const Bindings &bindings, const std::stop_token &stop);
    void forgetPlans();

    ServerWarehouse &m_warehouse;
    ChangeRecorder m_changes;
    std::unique_ptr<ServerConnection> m_connection;
    ServerMarkers m_markers;
    bool m_hasState = false;
    int m_connectionNumber = 0;
    bool m_hasUnreadRows = false;
    Fields m_pagedColumns;
    std::optional<Error> m_slowFailure;
    QDeadlineTimer m_slowFailureStands;
};

} // namespace rowcall
