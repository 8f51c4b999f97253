#include "model/warehouse/server/server_task_session.h"

#include "model/sql/statement_effect.h"
#include "model/warehouse/server/text_rows.h"

#include <numeric>

namespace rowcall {
namespace {

// Few enough to fit into the socket's buffer, so that sending never waits for a slow query.
constexpr qsizetype queriesPerRoundTrip = 256;

bool hasServerState(const Error &error, const QStringList &states)
{
    const auto *refusal = dynamic_cast<const ServerError *>(&error);
    return refusal && states.contains(refusal->state());
}

bool mayBeServerCollision(const Error &error)
{
    // A serialization failure, a deadlock, and the ways in which two CREATE … IF NOT EXISTS can meet.
    return hasServerState(error, {"40001", "40P01", "23505", "42P06", "42P07", "42710", "XX000"});
}

/// As VACUUM and a procedure that commits do.
bool refusesTransactions(const Error &error)
{
    return hasServerState(error, {"25001", "2D000"});
}

} // namespace

ServerTaskSession::ServerTaskSession(ServerWarehouse &warehouse)
    : m_warehouse(warehouse)
    , m_session(warehouse)
{
}

SqlResult ServerTaskSession::runAttempt(const Script &script, const Bindings &bindings, Ending ending,
                                        std::stop_token stop, const Receipt &)
{
    const auto cleanUp = qScopeGuard([this] { forgetState(); });
    return runBesideOthers(script, bindings, ending, stop);
}

Batching ServerTaskSession::batchingOf(const Script &script)
{
    const bool isFit = m_warehouse.settings().kind().pipelines && isPlainQuery(script)
                       && !effectOf(script).leavesSessionState
                       && !script.statements().first().mentions({"identifier", "for", "pg_sleep"});
    return isFit ? Batching::OneRoundTrip : Batching::None;
}

QList<Batch<SqlResult>> ServerTaskSession::planBatches(const Script &script, const QList<Bindings> &attempts,
                                                       const std::stop_token &stop)
{
    const Statement &query = script.statements().first();
    try {
        if (hasHiddenEffects(query, stop))
            return {};
    } catch (const Error &) {
        return {};
    }
    QList<Batch<SqlResult>> batches;
    for (qsizetype first = 0; first < attempts.size(); first += queriesPerRoundTrip) {
        const QList<Bindings> part = attempts.mid(first, queriesPerRoundTrip);
        QList<qsizetype> members(part.size());
        std::iota(members.begin(), members.end(), first);
        batches.append(
            {members, [this, &query, part](const QList<Receipt> &, const std::stop_token &runStop) {
                 return runTogether(query, part, runStop);
             }});
    }
    return batches;
}

QList<SqlResult> ServerTaskSession::runTogether(const Statement &query, const QList<Bindings> &attempts,
                                                const std::stop_token &stop)
{
    ServerConnection &server = m_session.connection(stop);
    QList<ServerStatement> queries;
    for (const Bindings &bindings : attempts)
        queries << m_session.bind(query, bindings, stop);
    QList<SqlResult> results;
    for (const RowSet &rows : server.runTogether(queries, stop))
        results.append({withSettledNumbers(rows)});
    return results;
}

SqlResult ServerTaskSession::runStep(const Script &script, const Bindings &bindings, std::stop_token stop)
{
    return runBesideOthers(script, bindings, Ending::Commit, stop);
}

QString ServerTaskSession::sparkUrl(const std::stop_token &stop)
{
    if (m_warehouse.dialect() != Dialect::Spark)
        return {};
    QString url = m_session.connection(stop).sparkUrl();
    m_session.noteState();
    m_warehouse.noteCatalogChange();
    return url;
}

bool ServerTaskSession::hasHiddenEffects(const Statement &query, const std::stop_token &stop)
{
    return m_session.connection(stop).hasHiddenEffects(query, stop);
}

SqlResult ServerTaskSession::runBesideOthers(const Script &script, const Bindings &bindings, Ending ending,
                                             const std::stop_token &stop)
{
    ServerConnection &server = m_session.connection(stop);
    const QList<Statement> &statements = script.statements();
    const StatementEffect effect = effectOf(script);
    if (effect.controlsTransaction)
        checkTransactions(script);
    const bool isHarmless = statements.size() == 1 && isPlainQuery(statements.first())
                            && ending == Ending::Commit && !server.hasHiddenEffects(statements.first(), stop);
    if (isHarmless || effect.controlsTransaction || !server.traits().hasTransactions)
        return runOnce(script, bindings, false, ending, stop);

    SqlResult result;
    const bool hadState = m_session.hasState();
    const auto write = [&] {
        // A rollback leaves some of the first try's state behind, such as prepared statements.
        if (!hadState)
            forgetState();
        result = runOnce(script, bindings, true, ending, stop);
    };
    try {
        m_warehouse.writeGate().runInCompany(effect.takesTurns ? WriteGate::Access::InTurn
                                                               : WriteGate::Access::Shared,
                                             stop, write, mayBeServerCollision);
    } catch (const Error &error) {
        if (statements.size() > 1 || ending == Ending::RollBack || !refusesTransactions(error))
            throw;
        result = runOnce(script, bindings, false, ending, stop);
    }
    return result;
}

SqlResult ServerTaskSession::runOnce(const Script &script, const Bindings &bindings, bool isWrapped,
                                     Ending ending, const std::stop_token &stop)
{
    ServerConnection &server = m_session.connection(stop);
    const auto rollBack = qScopeGuard([&] {
        if (m_session.isInTransaction())
            server.rollBack();
    });
    if (isWrapped)
        server.begin(ServerConnection::Access::ReadWrite, stop);
    SqlResult result = m_session.runScript(script, bindings, allRows, stop);
    if (!isWrapped && m_session.isInTransaction())
        throw neverCommitted();
    if (!isWrapped || ending == Ending::RollBack)
        return result;
    try {
        server.commit(stop);
    } catch (const Error &error) {
        if (server.isOpen())
            throw;
        throw Error(
            Tr::tr("The server did not answer the COMMIT, so the writes may or may not have been made. %1")
                .arg(error.message()));
    }
    if (effectOf(script).changesCatalog)
        m_warehouse.noteCatalogChange();
    return result;
}

} // namespace rowcall
