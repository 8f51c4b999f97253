#include "model/warehouse/server/server_session.h"

#include "model/data/value_text.h"
#include "model/sql/identifier_clause.h"
#include "model/sql/statement_effect.h"
#include "model/warehouse/server/text_rows.h"

#include <QElapsedTimer>

#include <QRegularExpression>
#include <numeric>

namespace rowcall {
namespace {

constexpr qint64 slowFailureMilliseconds = 1000;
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

/// A syntax error quotes $1 where the user has written a marker.
QString withMarkerNames(const ServerError &error, const Statement &statement)
{
    QString message = error.message();
    const auto isAtError = [&error](const Token &token) {
        return token.type == Token::Marker && token.position == error.position();
    };
    if (const auto marker = std::ranges::find_if(statement.tokens, isAtError);
        marker != statement.tokens.end() && error.state() == "42601")
        message.replace(QRegularExpression(R"(\$\d+)"), marker->text);
    return message;
}

} // namespace

ServerSession::ServerSession(ServerWarehouse &warehouse)
    : m_warehouse(warehouse)
{
}

ServerSession::~ServerSession()
{
    if (m_connection && !m_hasState && !m_hasUnreadRows)
        m_warehouse.keep(std::move(m_connection));
}

ServerConnection &ServerSession::connection(const std::stop_token &stop)
{
    if (m_connection && m_connection->isOpen() && !m_mustForget)
        return *m_connection;
    m_markers.forget();
    m_hasState = m_mustForget = m_hasUnreadRows = false;
    if (m_connection && m_connection->isOpen() && m_connection->renew(true, stop))
        return *m_connection;
    m_connection.reset();

    // A loop would otherwise wait out the timeout once for each of its rows.
    if (m_slowFailure && !m_slowFailureStands.hasExpired())
        m_slowFailure->raise();
    QElapsedTimer clock;
    clock.start();
    try {
        m_connection = m_warehouse.connect(stop);
    } catch (const Error &error) {
        if (clock.hasExpired(slowFailureMilliseconds) && !stop.stop_requested()) {
            m_slowFailure = error;
            m_slowFailureStands.setRemainingTime(clock.elapsed());
        }
        throw;
    }
    return *m_connection;
}

bool ServerSession::isInTransaction() const
{
    return m_connection && m_connection->isOpen() && m_connection->isInTransaction();
}

void ServerSession::forgetState()
{
    m_mustForget = m_hasState;
    // Only closing ends what a notebook has left running on Spark.
    if (m_hasState && m_warehouse.dialect() == Dialect::Spark)
        m_connection.reset();
}

void ServerSession::forgetPlans()
{
    m_markers.forget();
    if (m_connection)
        m_connection->forgetPlans();
}

QString ServerSession::sparkUrl(const std::stop_token &stop)
{
    if (m_warehouse.dialect() != Dialect::Spark)
        return {};
    QString url = connection(stop).sparkUrl();
    m_hasState = true;
    m_warehouse.noteCatalogChange();
    return url;
}

SqlResult ServerSession::runAttempt(const Script &script, const Bindings &bindings, Ending ending,
                                    std::stop_token stop, const Receipt &)
{
    const auto cleanUp = qScopeGuard([this] { forgetState(); });
    return runBesideOthers(script, bindings, ending, stop);
}

Batching ServerSession::batchingOf(const Script &script)
{
    const bool isFit = m_warehouse.settings().kind().pipelines && isOneSelect(script)
                       && !effectOf(script).leavesSessionState
                       && !script.statements().first().mentions({"identifier", "for", "pg_sleep"});
    return isFit ? Batching::OneRoundTrip : Batching::None;
}

QList<Batch<SqlResult>> ServerSession::planBatches(const Script &script, const QList<Bindings> &attempts,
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

QList<SqlResult> ServerSession::runTogether(const Statement &query, const QList<Bindings> &attempts,
                                            const std::stop_token &stop)
{
    ServerConnection &server = connection(stop);
    QList<ServerStatement> queries;
    for (const Bindings &bindings : attempts)
        queries << m_markers.bind(server, query, bindings, stop);
    QList<SqlResult> results;
    for (const RowSet &rows : server.runTogether(queries, stop))
        results.append({withSettledNumbers(rows)});
    return results;
}

SqlResult ServerSession::runStep(const Script &script, const Bindings &bindings, std::stop_token stop)
{
    return runBesideOthers(script, bindings, Ending::Commit, stop);
}

SqlResult ServerSession::runBesideOthers(const Script &script, const Bindings &bindings, Ending ending,
                                         const std::stop_token &stop)
{
    ServerConnection &server = connection(stop);
    const QList<Statement> &statements = script.statements();
    const StatementEffect effect = effectOf(script);
    if (effect.controlsTransaction)
        checkTransactions(script);
    const bool isHarmless = statements.size() == 1 && isPlainQuery(statements.first())
                            && ending == Ending::Commit && !server.hasHiddenEffects(statements.first(), stop);
    if (isHarmless || effect.controlsTransaction || !server.traits().hasTransactions)
        return runOnce(script, bindings, false, ending, stop);

    SqlResult result;
    const bool hadState = m_hasState;
    const auto write = [&] {
        // A rollback leaves some of the first try's state behind, such as prepared statements.
        m_mustForget = m_hasState && !hadState;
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

SqlResult ServerSession::runOnce(const Script &script, const Bindings &bindings, bool isWrapped,
                                 Ending ending, const std::stop_token &stop)
{
    const auto rollBack = qScopeGuard([this] {
        if (isInTransaction())
            m_connection->rollBack();
    });
    ServerConnection &server = connection(stop);
    if (isWrapped)
        server.begin(ServerConnection::Access::ReadWrite, stop);
    SqlResult result = runStatements(script, bindings, allRows, stop);
    if (!isWrapped && isInTransaction())
        throw neverCommitted();
    if (!isWrapped || ending == Ending::RollBack)
        return result;
    try {
        m_connection->commit(stop);
    } catch (const Error &error) {
        if (m_connection->isOpen())
            throw;
        throw Error(
            Tr::tr("The server did not answer the COMMIT, so the writes may or may not have been made. %1")
                .arg(error.message()));
    }
    if (effectOf(script).changesCatalog)
        m_warehouse.noteCatalogChange();
    return result;
}

SqlResult ServerSession::runStatements(const Script &script, const Bindings &bindings, qsizetype pageRows,
                                       const std::stop_token &stop)
{
    SqlResult output;
    for (const Statement &statement : script.statements()) {
        // Dropping the rest of a result cancels its statement, which must undo nothing.
        const bool isPaged = pageRows != allRows && &statement == &script.statements().last()
                             && isPlainQuery(statement) && !isInTransaction()
                             && !m_connection->hasHiddenEffects(statement, stop);
        SqlResult result = run(statement, bindings, {isPaged ? pageRows : allRows, true}, stop);
        if (result.changedRows)
            output.changedRows = output.changedRows.value_or(0) + *result.changedRows;
        if (!result.rows.columns().isEmpty()) {
            output.rows = result.hasMore ? result.rows : withSettledNumbers(result.rows);
            output.hasMore = result.hasMore;
        }
    }
    return output;
}

SqlResult ServerSession::run(const Statement &statement, const Bindings &bindings, const Extent &extent,
                             const std::stop_token &stop)
{
    if (stop.stop_requested())
        throw statementStopped();
    // Not connection(): a new connection must not take the place of one that was lost in a transaction.
    ServerConnection &server = m_connection ? *m_connection : connection(stop);
    if (statement.at(0).is("copy")
        && (statement.findOuter("stdin") >= 0 || statement.findOuter("stdout") >= 0))
        throw Error(Tr::tr("COPY with STDIN or STDOUT has nothing to read from or write to in Rowcall."),
                    statement.at(0).position);
    const StatementEffect effect = effectOf(statement);
    m_hasState |= effect.leavesSessionState;
    const auto noteChange = qScopeGuard([&] {
        if (effect.changesCatalog)
            forgetPlans();
        if (effect.changesCatalog || effect.controlsTransaction)
            m_warehouse.noteCatalogChange();
    });
    try {
        const ServerStatement ready = bound(statement, bindings, stop);
        m_hasState =
            m_hasState || (!effect.controlsTransaction && server.hasHiddenEffects(ready.statement, stop));
        m_hasUnreadRows = true;
        SqlResult result = server.start(ready, extent, stop);
        m_hasUnreadRows = result.hasMore;
        m_pagedColumns = result.rows.columns();
        return result;
    } catch (const ServerError &error) {
        throw ServerError(withMarkerNames(error, statement), error.state(),
                          std::max(error.position(), statement.at(0).position));
    } catch (const Error &error) {
        throw Error(error.message(), std::max(error.position(), statement.at(0).position));
    }
}

ServerStatement ServerSession::bound(const Statement &statement, const Bindings &bindings,
                                     const std::stop_token &stop)
{
    const Statement named = resolveIdentifiers(
        statement, [&](const Statement &expression) { return valueOfName(expression, bindings, stop); },
        m_connection->traits().names);
    return m_markers.bind(*m_connection, named, bindings, stop);
}

Value ServerSession::valueOfName(const Statement &expression, const Bindings &bindings,
                                 const std::stop_token &stop)
{
    // Not every server joins text with ||, so the usual forms are worked out here.
    QString name;
    for (qsizetype i = 0; i < expression.size(); i += 2) {
        const Token &part = expression.at(i);
        const bool isMarker = part.type == Token::Marker;
        const bool isPlainText = part.text.startsWith('\'') && !part.text.contains('\\');
        if ((!isMarker && !isPlainText) || (i + 1 < expression.size() && !expression.at(i + 1).is("||"))) {
            const RowSet rows = run(expression.within("SELECT", {}), bindings, {}, stop).rows;
            if (rows.rowCount() != 1 || rows.columns().size() != 1)
                throw Error(Tr::tr("IDENTIFIER takes one expression."));
            return rows.cell(0, 0);
        }
        if (isMarker && valueOfMarker(part, bindings).isNull())
            return {};
        name += isMarker ? toText(valueOfMarker(part, bindings)) : part.content();
    }
    return Value::text(name);
}

SqlResult ServerSession::execute(const Script &script, const Bindings &bindings, qsizetype pageRows,
                                 std::stop_token stop)
{
    m_slowFailure.reset();
    connection(stop);
    forgetPlans();
    return runStatements(script, bindings, pageRows, stop);
}

SqlResult ServerSession::fetchMore(qsizetype pageRows, std::stop_token stop)
{
    if (!m_hasUnreadRows)
        return {RowSet(m_pagedColumns)};
    SqlResult page = m_connection->fetch(pageRows, stop);
    m_hasUnreadRows = page.hasMore;
    for (qsizetype column = 0; column < m_pagedColumns.size(); ++column) {
        if (page.rows.columns().at(column) != m_pagedColumns[column])
            throw Error(Tr::tr("A later row has a value in %1 that Rowcall's type %2 cannot hold. Cast the "
                               "column to text.")
                            .arg(m_pagedColumns[column].name, m_pagedColumns[column].type.label()));
    }
    return page;
}

void ServerSession::append(const TableName &, const RowSet &)
{
    throw Error(Tr::tr("Rows can be loaded in bulk only into the local warehouse."));
}

bool ServerSession::isOneSelect(const Script &script)
{
    return script.statements().size() == 1 && isPlainQuery(script.statements().first());
}

bool ServerSession::hasHiddenEffects(const Statement &query, const std::stop_token &stop)
{
    return connection(stop).hasHiddenEffects(query, stop);
}

Preview ServerSession::preview(const Script &script, const Bindings &bindings, qsizetype maxRows,
                               std::stop_token stop)
{
    if (!isOneSelect(script))
        throw hasNoPreview();
    const auto read = [&](const Statement &select, qsizetype rows) {
        ServerConnection &server = connection(stop);
        const auto rollBack = qScopeGuard([&server] { server.rollBack(); });
        if (server.traits().hasTransactions)
            server.begin(ServerConnection::Access::ReadOnly, stop);
        return run(select, bindings, {rows}, stop);
    };
    const Statement &select = script.statements().first();
    const SqlResult first = read(select, maxRows);
    if (!first.hasMore)
        return {withSettledNumbers(first.rows), first.rows.rowCount()};
    const RowSet total = read(select.within("SELECT count(*) FROM (", ") counted"), allRows).rows;
    return {withSettledNumbers(first.rows), toText(total.cell(0, 0)).toLongLong()};
}

void ServerSession::checkSyntax(const Script &script, const std::stop_token &stop)
{
    for (const Statement &statement : script.statements()) {
        ServerStatement standIn{
            resolveIdentifiers(statement, [](const Statement &) { return Value::text("name"); })};
        standIn.values.resize(std::ranges::count(standIn.statement.tokens, Token::Marker, &Token::type));
        connection(stop).checkSyntax(standIn, stop);
    }
}

void ServerSession::checkValues(const Script &script, const Bindings &bindings, const std::stop_token &stop)
{
    connection(stop);
    for (const Statement &statement : script.statements()) {
        // What follows a statement that changes the catalog cannot be planned before that has run.
        if (effectOf(statement).changesCatalog)
            return;
        bound(statement, bindings, stop);
    }
}

QString ServerSession::lastingEffect(const Script &script)
{
    const StatementEffect effect = effectOf(script);
    // Behind ODBC may be a database that commits each CREATE, or knows no transactions at all.
    if (effect.writes && !m_warehouse.settings().kind().rollsBackAll)
        return Tr::tr("It writes, and this warehouse may not be able to roll that back.");
    return effect.whyItLasts();
}

QStringList ServerSession::soleTable(const Script &script, const std::stop_token &stop)
{
    const QStringList name =
        isOneSelect(script) ? soleTableByWords(script.statements().first()) : QStringList();
    return name.isEmpty() ? name : parseName(name.join('.'), connection(stop).traits().names.folding);
}

} // namespace rowcall
