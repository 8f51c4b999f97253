#include "model/warehouse/server/server_analyzer.h"

#include "model/data/value_text.h"
#include "model/sql/identifier_clause.h"
#include "model/sql/statement_effect.h"
#include "model/warehouse/server/text_rows.h"

namespace rowcall {

ServerAnalyzer::ServerAnalyzer(ServerWarehouse &warehouse)
    : m_warehouse(warehouse)
    , m_session(warehouse)
{
}

bool ServerAnalyzer::isOneSelect(const Script &script)
{
    return isPlainQuery(script);
}

Preview ServerAnalyzer::preview(const Script &script, const Bindings &bindings, qsizetype maxRows,
                                std::stop_token stop)
{
    if (!isOneSelect(script))
        throw hasNoPreview();
    const auto read = [&](const Statement &select, qsizetype rows) {
        ServerConnection &server = m_session.connection(stop);
        const auto rollBack = qScopeGuard([&server] { server.rollBack(); });
        if (server.traits().hasTransactions)
            server.begin(ServerConnection::Access::ReadOnly, stop);
        return m_session.run(select, bindings, {rows}, stop);
    };
    const Statement &select = script.statements().first();
    const SqlResult first = read(select, maxRows);
    if (!first.hasMore)
        return {withSettledNumbers(first.rows), first.rows.rowCount()};
    const RowSet total = read(select.within("SELECT count(*) FROM (", ") counted"), allRows).rows;
    return {withSettledNumbers(first.rows), toText(total.cell(0, 0)).toLongLong()};
}

void ServerAnalyzer::checkSyntax(const Script &script, const std::stop_token &stop)
{
    for (const Statement &statement : script.statements()) {
        ServerStatement standIn{
            resolveIdentifiers(statement, [](const Statement &) { return Value::text("name"); })};
        standIn.values.resize(std::ranges::count(standIn.statement.tokens, Token::Marker, &Token::type));
        m_session.connection(stop).checkSyntax(standIn, stop);
    }
}

void ServerAnalyzer::checkValues(const Script &script, const Bindings &bindings, const std::stop_token &stop)
{
    m_session.connection(stop);
    for (const Statement &statement : script.statements()) {
        // What follows a statement that changes the catalog cannot be planned before that has run.
        if (effectOf(statement).changesCatalog)
            return;
        m_session.bind(statement, bindings, stop);
    }
}

void ServerAnalyzer::checkNames(const Script &script, const Bindings &bindings, const std::stop_token &stop)
{
    ServerConnection &server = m_session.connection(stop);
    if (!server.traits().isPostgres)
        return;
    for (const Statement &statement : script.statements()) {
        try {
            server.describe(m_session.bind(statement, bindings, stop), stop);
        } catch (const ServerError &error) {
            // A column, a table or a schema.
            if (QStringList{"42703", "42P01", "3F000"}.contains(error.state()))
                throw error.atPosition(std::max(error.position(), statement.at(0).position));
        } catch (const Error &) {
            // Values are checked elsewhere.
            return;
        }
        if (mayChangeCatalog(statement, stop))
            return;
    }
}

bool ServerAnalyzer::mayChangeCatalog(const Script &script, const std::stop_token &stop)
{
    return std::ranges::any_of(script.statements(),
                               [&](const Statement &statement) { return mayChangeCatalog(statement, stop); });
}

bool ServerAnalyzer::mayChangeCatalog(const Statement &statement, const std::stop_token &stop)
{
    const StatementEffect effect = effectOf(statement);
    // SELECT … INTO makes a table, and so may a function.
    return effect.changesCatalog || (effect.isQuery && statement.findOuter("into") >= 0)
           || m_session.connection(stop).hasHiddenEffects(statement, stop);
}

QString ServerAnalyzer::lastingEffect(const Script &script)
{
    const StatementEffect effect = effectOf(script);
    // Behind ODBC may be a database that commits each CREATE, or knows no transactions at all.
    if (effect.writes && !m_warehouse.settings().kind().rollsBackAll)
        return Tr::tr("It writes, and this warehouse may not be able to roll that back.");
    return effect.whyItLasts();
}

QStringList ServerAnalyzer::soleTable(const Script &script, const std::stop_token &stop)
{
    const QStringList name =
        isOneSelect(script) ? soleTableByWords(script.statements().first()) : QStringList();
    return name.isEmpty() ? name
                          : parseName(name.join('.'), m_session.connection(stop).traits().names.folding);
}

} // namespace rowcall
