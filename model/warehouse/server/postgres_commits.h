#pragma once

#include "model/warehouse/server/server_session.h"

namespace rowcall {

/// Finds out from PostgreSQL whether a transaction was committed, without creating anything in the database.
class PostgresCommits
{
public:
    /// `address` tells the server from others.
    PostgresCommits(ServerSession &session, const QString &address);

    /// Whether the server is a PostgreSQL that can be asked. To be called before the transaction begins.
    bool areAvailable(const std::stop_token &stop);
    /// What outcomeOf() takes for the open transaction. Unless `surelyWrites`, it is empty for one that has
    /// written nothing.
    QString transaction(bool surelyWrites, const std::stop_token &stop);
    /// Ends the transaction if it is still open, since nobody is left to commit it.
    CommitOutcome outcomeOf(const QString &transaction, const std::stop_token &stop);

private:
    QString ask(const QString &sql, const std::stop_token &stop);
    CommitOutcome askOutcome(const QString &id, bool hasNotCrashed, const std::stop_token &stop);

    ServerSession &m_session;
    QString m_addressDigest;
    int m_connectionNumber = -1;
    ServerConnection *m_connection = nullptr;
    /// Changes when the server has crashed, and differs from server to server. Empty if it cannot be asked.
    QString m_lastCrash;
};

} // namespace rowcall
