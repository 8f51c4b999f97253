#include "model/warehouse/local/local_session.h"

#include "model/sql/identifier_clause.h"
#include "model/sql/statement_effect.h"
#include "model/warehouse/duckdb/row_appender.h"
#include "model/warehouse/local/databricks_forms.h"
#include "model/warehouse/local/local_warehouse.h"
#include "model/warehouse/local/text_casts.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QRegularExpression>

namespace rowcall {
namespace {

void refuseWarehouseChanges(const Script &script)
{
    for (const Statement &statement : script.statements()) {
        if (!effectOf(statement).changesWholeWarehouse)
            continue;
        const Token &verb = statement.at(0);
        QString message =
            Tr::tr("This %1 would change the local warehouse for every task, so a task cannot run it.")
                .arg(verb.text.toUpper());
        if (verb.is("set"))
            message += ' ' + Tr::tr("SET SESSION changes a setting for this attempt only.");
        else if (verb.is("attach"))
            message += ' ' + Tr::tr("Each .duckdb file in the workspace's data folder is a catalog already.");
        throw Error(message, verb.position);
    }
}

bool mayBeCollision(const Error &error)
{
    const auto *refusal = dynamic_cast<const duck::DuckError *>(&error);
    return refusal
           && QStringList{"TransactionContext", "Constraint", "Dependency", "Catalog"}.contains(
               refusal->category());
}

/// The catalog that could not be written because the transaction had written to `taken`; else nothing.
QString catalogRefusedBy(const Error &error, const QString &taken)
{
    static const QRegularExpression refusal(
        "write to database \"(.+)\" in a transaction that has already modified database \"(.+)\"");
    const QRegularExpressionMatch match = refusal.match(error.message());
    return match.captured(2) == taken ? match.captured(1) : QString();
}

/// The statement with stand-ins for its values, which is enough to parse it.
Statement withStandIns(const Statement &statement)
{
    return resolveIdentifiers(statement, [](const Statement &) { return Value::text("rowcall_identifier"); });
}

RenderedSql renderForParser(const Statement &statement)
{
    return {statement, [](qsizetype) { return "$1"; }};
}

bool leavesCatalogAlone(const Statement &statement)
{
    const StatementEffect effect = effectOf(statement);
    return (effect.isQuery || effect.writes) && !effect.changesCatalog && !effect.leavesSessionState;
}

} // namespace

LocalSession::LocalSession(LocalWarehouse &warehouse)
    : m_warehouse(warehouse)
    , m_receiptCatalog(LocalWarehouse::defaultCatalog)
{
}

StatementRunner &LocalSession::runner()
{
    if (!m_runner)
        m_runner.emplace(m_warehouse);
    return *m_runner;
}

SqlResult LocalSession::runAttempt(const Script &script, const Bindings &bindings, Ending ending,
                                   std::stop_token stop, const Receipt &receipt)
{
    const auto run = [&](const StatementEffect &effect) {
        const auto cleanUp = qScopeGuard([this] { forgetState(); });
        return runOnce(script, bindings, effect, ending, stop, receipt);
    };
    return runBesideOthers(script, stop, [&](const StatementEffect &effect) {
        if (receipt.run.isEmpty() || effect.controlsTransaction)
            return run(effect);
        SqlResult result;
        withReceiptCatalog([&] { result = run(effect); });
        return result;
    });
}

void LocalSession::withReceiptCatalog(const std::function<void()> &write)
{
    // A transaction writes to one catalog, and only DuckDB can say which. It does so when the receipt has
    // gone to another, before the script has written anything.
    try {
        write();
        return;
    } catch (const Error &error) {
        const QString wanted = catalogRefusedBy(error, m_receiptCatalog);
        if (wanted.isEmpty())
            throw;
        m_receiptCatalog = wanted;
    }
    write();
}

void LocalSession::beginWith(const QList<Receipt> &receipts)
{
    const bool hasReceipts = !receipts.isEmpty() && !receipts.first().run.isEmpty();
    if (hasReceipts)
        m_warehouse.ledger().prepare(m_receiptCatalog, receipts.first().run);
    runner().begin();
    if (hasReceipts)
        RunLedger::write(runner().connection(), m_receiptCatalog, receipts);
}

Batching LocalSession::batchingOf(const Script &script)
{
    const QList<Statement> &statements = script.statements();
    const StatementEffect effect = effectOf(script);
    const auto namesByValue = [](const Statement &statement) {
        return std::ranges::any_of(statement.tokens,
                                   [](const Token &token) { return token.is("identifier"); });
    };
    if (statements.isEmpty() || effect.leavesSessionState || effect.takesTurns
        || std::ranges::any_of(statements, namesByValue))
        return Batching::None;
    if (statements.size() == 1 && effect.isQuery && !effect.writes)
        return Batching::OneQuery;
    const auto inserts = [](const Statement &statement) { return statement.at(0).is("insert"); };
    // A batch that is rolled back would use up a sequence's numbers.
    const bool sharesCommit =
        std::ranges::all_of(statements, inserts)
        && runner().connection().run("FROM duckdb_sequences() SELECT 1").readAll().rowCount() == 0;
    return sharesCommit ? Batching::OneCommit : Batching::None;
}

QList<Batch<SqlResult>> LocalSession::planBatches(const Script &script, const QList<Bindings> &attempts,
                                                  const std::stop_token &stop)
{
    if (effectOf(script).writes) {
        QList<qsizetype> all(attempts.size());
        std::iota(all.begin(), all.end(), 0);
        return {
            {all, std::bind_front(&LocalSession::commitTogether, this, std::cref(script), attempts), true}};
    }
    if (!m_batcher)
        m_batcher.emplace(m_warehouse.database());
    return m_batcher->plan(script.statements().first(), attempts, stop);
}

QList<SqlResult> LocalSession::commitTogether(const Script &script, const QList<Bindings> &attempts,
                                              const QList<Receipt> &receipts, const std::stop_token &stop)
{
    // An INSERT that reads would not see the rows of a batch beside it for long, so such batches take turns.
    // Any other collision fails the batch, whose attempts are then made in smaller ones or alone.
    const bool reads = std::ranges::any_of(script.statements(), [](const Statement &statement) {
        return std::ranges::any_of(statement.tokens, [](const Token &token) { return token.is("from"); });
    });
    const WriteGate::Pass pass(m_warehouse.writeGate(),
                               reads ? WriteGate::Access::Alone : WriteGate::Access::Shared, stop);
    QList<SqlResult> results;
    withReceiptCatalog([&] {
        const auto cleanUp = qScopeGuard([this] { forgetState(); });
        results.clear();
        beginWith(receipts);
        for (const Bindings &bindings : attempts)
            results << runStatements(script, bindings, allRows, stop);
        runner().commit();
    });
    return results;
}

SqlResult LocalSession::runStep(const Script &script, const Bindings &bindings, std::stop_token stop)
{
    return runBesideOthers(script, stop, [&](const StatementEffect &effect) {
        try {
            return runOnce(script, bindings, effect, Ending::Commit, stop);
        } catch (const Error &) {
            if (runner().isInTransaction())
                runner().rollBack();
            throw;
        }
    });
}

void LocalSession::forgetState()
{
    // Closing the connection rolls back, and is the only sure way to be rid of session state.
    if (m_runner && (m_runner->isInTransaction() || m_runner->hasSessionState()))
        m_runner.reset();
}

SqlResult LocalSession::runBesideOthers(const Script &script, const std::stop_token &stop,
                                        const std::function<SqlResult(const StatementEffect &)> &run)
{
    const StatementEffect effect = effectOf(script);
    if (effect.changesWholeWarehouse)
        refuseWarehouseChanges(script);
    if (effect.controlsTransaction)
        checkTransactions(script);
    if (!effect.writes)
        return run(effect);

    // A script with its own COMMIT cannot be run again after a collision, so it must not have one.
    const auto access = effect.controlsTransaction ? WriteGate::Access::Alone
                        : effect.takesTurns        ? WriteGate::Access::InTurn
                                                   : WriteGate::Access::Shared;
    SqlResult result;
    m_warehouse.writeGate().runInCompany(access, stop, [&] { result = run(effect); }, mayBeCollision);
    return result;
}

SqlResult LocalSession::runOnce(const Script &script, const Bindings &bindings, const StatementEffect &effect,
                                Ending ending, const std::stop_token &stop, const Receipt &receipt)
{
    const bool isLoneQuery = script.statements().size() == 1 && !effect.writes;
    const bool wrapped = !isLoneQuery && !effect.controlsTransaction;
    if (wrapped)
        beginWith({effect.writes ? receipt : Receipt()});
    SqlResult result = runStatements(script, bindings, allRows, stop);
    if (!wrapped && runner().isInTransaction())
        throw neverCommitted();
    if (wrapped && ending == Ending::Commit)
        runner().commit();
    return result;
}

SqlResult LocalSession::runStatements(const Script &script, const Bindings &bindings, qsizetype pageRows,
                                      const std::stop_token &stop)
{
    const QList<Statement> &statements = script.statements();
    qsizetype lastQuery = statements.size() - 1;
    while (lastQuery > 0 && !effectOf(statements[lastQuery]).isQuery)
        --lastQuery;

    const duck::InterruptScope interruptible(runner().connection(), stop);
    SqlResult output;
    for (qsizetype i = 0; i < statements.size(); ++i) {
        if (stop.stop_requested())
            throw statementStopped();
        SqlResult result = runner().start(statements[i], bindings);
        if (result.changedRows)
            output.changedRows = output.changedRows.value_or(0) + *result.changedRows;
        if (result.hasMore && i >= lastQuery) {
            runner().fetch(result, i + 1 == statements.size() ? pageRows : allRows);
            output.rows = std::move(result.rows);
            output.hasMore = result.hasMore;
        } else {
            runner().drain();
        }
    }
    return output;
}

SqlResult LocalSession::execute(const Script &script, const Bindings &bindings, qsizetype pageRows,
                                std::stop_token stop)
{
    SqlResult result = runStatements(script, bindings, pageRows, stop);
    m_pagedColumns = result.rows.columns();
    return result;
}

void LocalSession::append(const TableName &table, const RowSet &rows)
{
    duck::RowAppender appender(runner().connection(), table);
    appender.append(rows);
    appender.close();
}

SqlResult LocalSession::fetchMore(qsizetype pageRows, std::stop_token stop)
{
    const duck::InterruptScope interruptible(runner().connection(), stop);
    SqlResult page{.rows = RowSet(m_pagedColumns), .hasMore = true};
    runner().fetch(page, pageRows);
    return page;
}

bool LocalSession::isOneSelect(const Script &script)
{
    return !parseSelect(script).isEmpty();
}

Preview LocalSession::preview(const Script &script, const Bindings &bindings, qsizetype maxRows,
                              std::stop_token stop)
{
    if (!isOneSelect(script))
        throw hasNoPreview();
    StatementRunner reader(m_warehouse);
    const duck::InterruptScope interruptible(reader.connection(), stop);
    reader.begin("READ ONLY");
    const Statement &select = script.statements().first();
    SqlResult result = reader.start(select, bindings);
    reader.fetch(result, maxRows);
    if (!result.hasMore)
        return {result.rows, result.rows.rowCount()};

    SqlResult total = reader.start(select.within("SELECT count(*) FROM (", ")"), bindings);
    reader.fetch(total, allRows);
    return {result.rows, qint64(total.rows.cell(0, 0).count())};
}

void LocalSession::checkSyntax(const Script &script, const std::stop_token &)
{
    refuseWarehouseChanges(script);
    for (const Statement &statement : script.statements()) {
        const Statement named = withStandIns(statement);
        // DuckDB carries out parts of these two while it parses them.
        if (readCreateCatalog(named) || named.at(0).is("pragma") || named.at(0).is("import"))
            continue;
        for (const Statement &step : toDuckStatements(named)) {
            const RenderedSql sql = renderForParser(step);
            try {
                runner().connection().parse(sql.text());
            } catch (const duck::DuckError &error) {
                throw inUserText(error, sql);
            }
        }
    }
}

void LocalSession::checkValues(const Script &script, const Bindings &bindings, const std::stop_token &)
{
    for (const Statement &statement : script.statements()) {
        const Statement named = runner().withIdentifiers(statement, bindings);
        // What follows a statement that changes the catalog cannot be planned before that has run.
        if (!leavesCatalogAlone(named) || toDuckStatements(named).size() > 1)
            return;
        checkTextCasts(runner().connection(), runner().bindMarkers(named, bindings, MarkerBinder::Literals));
    }
}

QString LocalSession::lastingEffect(const Script &script)
{
    return effectOf(script).whyItLasts();
}

QStringList LocalSession::soleTable(const Script &script, const std::stop_token &)
{
    const QJsonValue select = parseSelect(script);
    const QJsonValue from = select["from_table"];
    if (from["type"] != "BASE_TABLE" || !select["cte_map"]["map"].toArray().isEmpty())
        return {};
    QStringList name{from["catalog_name"].toString(), from["schema_name"].toString(),
                     from["table_name"].toString()};
    name.removeAll(QString());
    return name;
}

bool LocalSession::redefinesAny(const Script &script, const QStringList &columns)
{
    const QJsonValue select = parseSelect(script);
    bool redefines = !select["from_table"]["column_name_alias"].toArray().isEmpty();
    for (const QJsonValue item : select["select_list"].toArray()) {
        const QStringList source = item["column_names"].toVariant().toStringList();
        const QString name = item["alias"].toString();
        const bool isSameColumn = source.value(source.size() - 1).compare(name, Qt::CaseInsensitive) == 0;
        const bool isPlainStar = item["class"] == "STAR" && !item["columns"].toBool()
                                 && item["replace_list"].toArray().isEmpty()
                                 && item["rename_list"].toArray().isEmpty();
        redefines |= item["class"] == "STAR" ? !isPlainStar
                                             : !isSameColumn && columns.contains(name, Qt::CaseInsensitive);
    }
    return redefines;
}

QJsonObject LocalSession::parseSelect(const Script &script)
{
    if (script.statements().size() != 1)
        return {};
    const QString sql = renderForParser(withStandIns(script.statements().first())).text();
    return runner().connection().serialize("json_serialize_sql", sql)["statements"][0]["node"].toObject();
}

} // namespace rowcall
