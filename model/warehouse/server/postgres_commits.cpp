#include "model/warehouse/server/postgres_commits.h"

#include "model/data/value_text.h"
#include "model/warehouse/server/waiting.h"

#include <QCryptographicHash>

#include <thread>

namespace rowcall {
namespace {

// Recovery from a crash resets the statistics, and a clean restart keeps them.
constexpr auto lastCrashQuery = "SELECT coalesce(extract(epoch FROM pg_stat_get_bgwriter_stat_reset_time()), "
                                "0)::text, pg_xact_status(NULL) WHERE NOT pg_is_in_recovery()";
constexpr auto idIsInTheFuture = "22023";

} // namespace

PostgresCommits::PostgresCommits(ServerSession &session, const QString &address)
    : m_session(session)
    , m_addressDigest(QCryptographicHash::hash(address.toUtf8(), QCryptographicHash::Sha256).first(8).toHex())
{
}

QString PostgresCommits::ask(const QString &sql, const std::stop_token &stop)
{
    const RowSet rows =
        m_connection->start({Script(sql, Dialect::Standard).statements().first()}, {}, stop).rows;
    return rows.rowCount() == 0 ? QString() : toCellText(rows.cell(0, 0)).value_or(QString());
}

bool PostgresCommits::areAvailable(const std::stop_token &stop)
{
    m_connection = &m_session.connection(stop);
    if (m_connectionNumber != m_session.connectionNumber()) {
        m_lastCrash.clear();
        try {
            if (m_connection->traits().isPostgres)
                m_lastCrash = ask(lastCrashQuery, stop);
        } catch (const ServerError &) {
            // PostgreSQL before 13 lacks these functions, and so do some servers that only speak its
            // protocol.
            if (stop.stop_requested())
                throw;
        }
        m_connectionNumber = m_session.connectionNumber();
    }
    return !m_lastCrash.isEmpty();
}

QString PostgresCommits::transaction(bool surelyWrites, const std::stop_token &stop)
{
    QString id = m_connection->knownTransactionId();
    // A write to a foreign table alone would get no id.
    if (id.isEmpty())
        id = ask(surelyWrites ? "SELECT pg_current_xact_id()::text"
                              : "SELECT pg_current_xact_id_if_assigned()::text",
                 stop);
    return id.isEmpty() ? id : QStringList{m_addressDigest, m_lastCrash, id}.join(' ');
}

CommitOutcome PostgresCommits::outcomeOf(const QString &transaction, const std::stop_token &stop)
{
    const QStringList parts = transaction.split(' ');
    try {
        if (parts.first() == m_addressDigest && areAvailable(stop))
            return askOutcome(QString::number(parts.value(2).toULongLong()), parts.value(1) == m_lastCrash,
                              stop);
    } catch (const ServerError &error) {
        // Had it been committed, the server would have kept its id.
        if (error.state() == idIsInTheFuture)
            return CommitOutcome::RolledBack;
    } catch (const Error &) { // NOLINT(bugprone-empty-catch)
        // A later repair asks again.
    }
    return CommitOutcome::Unknown;
}

CommitOutcome PostgresCommits::askOutcome(const QString &id, bool hasNotCrashed, const std::stop_token &stop)
{
    for (const QDeadlineTimer timeout(connectTimeout);; std::this_thread::sleep_for(waitStep)) {
        const QString status = ask("SELECT pg_xact_status('" + id + "')", stop);
        if (status == "aborted")
            return CommitOutcome::RolledBack;
        // After a crash, the id of a transaction that had not reached the disk is given to another.
        if (!hasNotCrashed || status.isEmpty() || timeout.hasExpired())
            return CommitOutcome::Unknown;
        if (status == "committed")
            return CommitOutcome::Committed;
        ask("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE backend_xid = '" + id
                + "'::xid8::xid AND state LIKE 'idle in%'",
            stop);
    }
}

} // namespace rowcall
