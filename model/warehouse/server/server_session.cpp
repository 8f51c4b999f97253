#include "model/warehouse/server/server_session.h"

#include "model/data/value_text.h"
#include "model/sql/identifier_clause.h"
#include "model/sql/statement_effect.h"
#include "model/warehouse/server/bulk_insert.h"
#include "model/warehouse/server/text_rows.h"

#include <QElapsedTimer>
#include <QRegularExpression>

namespace rowcall {
namespace {

constexpr qint64 slowFailureMilliseconds = 1000;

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
    , m_changes(warehouse.changeListener())
    , m_markers(warehouse.dialect())
{
}

ServerSession::~ServerSession()
{
    if (m_connection && !m_hasState && !m_hasUnreadRows)
        m_warehouse.keep(std::move(m_connection));
}

ServerConnection &ServerSession::connection(const std::stop_token &stop)
{
    if (m_connection && m_connection->isOpen())
        return *m_connection;
    m_markers.forget();
    m_hasState = m_hasUnreadRows = false;
    m_connection.reset();

    // A loop would otherwise wait out the timeout once for each of its rows.
    if (m_slowFailure && !m_slowFailureStands.hasExpired())
        m_slowFailure->raise();
    QElapsedTimer clock;
    clock.start();
    try {
        m_connection = m_warehouse.connect(stop);
        ++m_connectionNumber;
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

void ServerSession::noteOutsideWork()
{
    m_hasState = true;
    m_changes.record(TableChanges::everything());
}

void ServerSession::forgetState()
{
    if (!std::exchange(m_hasState, false))
        return;
    m_markers.forget();
    m_hasUnreadRows = false;
    // At once, because state can be a lock, a place in a pool, or work that a notebook has left running on
    // Spark.
    if (m_connection && !(m_connection->isOpen() && m_connection->renew(true, {})))
        m_connection.reset();
}

void ServerSession::forgetPlans()
{
    m_markers.forget();
    if (m_connection)
        m_connection->forgetPlans();
}

SqlResult ServerSession::runScript(const Script &script, const Bindings &bindings, qsizetype pageRows,
                                   const std::stop_token &stop)
{
    SqlResult output;
    for (const Statement &statement : script.statements()) {
        // Dropping the rest of a result cancels its statement, which must undo nothing.
        const bool isPaged = pageRows != allRows && &statement == &script.statements().last()
                             && isPlainQuery(statement) && !isInTransaction()
                             && !m_connection->hasHiddenEffects(statement, stop);
        SqlResult result = run(statement, bindings, {isPaged ? pageRows : allRows, true}, stop);
        // A function that a query calls may have written.
        if (m_hasState)
            m_changes.record({.mayBeAnyTable = true});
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
    // Triggers and foreign keys can carry a write to any table.
    if (effect.outlastsSession)
        m_changes.record({.mayBeAnyTable = true, .changesCatalog = effect.changesCatalog});
    const auto forgetAfterChange = qScopeGuard([&] {
        if (effect.changesCatalog)
            forgetPlans();
    });
    try {
        const ServerStatement ready = bind(statement, bindings, stop);
        m_hasState =
            m_hasState || (!effect.controlsTransaction && server.hasHiddenEffects(ready.statement, stop));
        if (m_hasState)
            server.keepSessionState();
        m_hasUnreadRows = true;
        SqlResult result = server.start(ready, extent, stop);
        m_hasUnreadRows = result.hasMore;
        m_pagedColumns = result.rows.columns();
        return result;
    } catch (const ServerError &error) {
        throw ServerError(withMarkerNames(error, statement), error.state(),
                          std::max(error.position(), statement.at(0).position));
    } catch (const Error &error) {
        error.raiseAtPosition(std::max(error.position(), statement.at(0).position));
    }
}

ServerStatement ServerSession::bind(const Statement &statement, const Bindings &bindings,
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
    const auto announce = qScopeGuard([this] {
        if (!isInTransaction())
            m_changes.announce();
    });
    m_slowFailure.reset();
    connection(stop);
    forgetPlans();
    return runScript(script, bindings, pageRows, stop);
}

void ServerSession::append(const TableName &table, const RowSet &rows, const std::stop_token &stop)
{
    m_changes.record({.mayBeAnyTable = true});
    insertRows(*this, table, rows, stop);
}

std::optional<Fields> ServerSession::storedColumnsOf(const TableName &table, const std::stop_token &stop)
{
    ServerConnection &server = connection(stop);
    QStringList name = table.parts();
    name.removeAll(QString());
    Catalog catalog = server.catalog(name, stop);
    catalog.names = server.traits().names;
    if (!catalog.find(name))
        return std::nullopt;
    const Script query("SELECT * FROM " + catalog.names.quoted(table.parts()) + " WHERE 1 = 0",
                       m_warehouse.dialect());
    return server.describe({query.statements().first()}, stop);
}

void ServerSession::transact(const std::function<void()> &work, const std::stop_token &stop)
{
    ServerConnection &server = connection(stop);
    if (!server.traits().hasTransactions)
        throw Error(Tr::tr("This database has no transactions, so rows could not be added all or nothing."));
    server.begin(ServerConnection::Access::ReadWrite, stop);
    auto rollBack = qScopeGuard([this] {
        if (isInTransaction())
            m_connection->rollBack();
    });
    work();
    m_connection->commit(stop);
    rollBack.dismiss();
    m_changes.announce();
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

} // namespace rowcall
