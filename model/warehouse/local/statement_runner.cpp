#include "model/warehouse/local/statement_runner.h"

#include "model/data/value_text.h"
#include "model/sql/identifier_clause.h"
#include "model/sql/statement_effect.h"
#include "model/warehouse/duckdb/row_appender.h"
#include "model/warehouse/local/databricks_forms.h"
#include "model/warehouse/local/local_warehouse.h"
#include "model/warehouse/local/merge_statement.h"
#include "model/warehouse/local/upsert_statement.h"

#include <QJsonObject>

namespace rowcall {
namespace {

QString explained(const QString &message)
{
    if (message.contains("a single transaction can only write to a single attached database")) {
        return Tr::tr("A transaction can write to one catalog only, and a task is one transaction. Split the "
                      "script "
                      "into one task for each catalog, or put BEGIN and COMMIT around each catalog's "
                      "statements. Steps can be set to commit by themselves.")
               + '\n' + message;
    }
    if (message.contains("but another transaction has altered this table")) {
        return Tr::tr("DuckDB cannot commit a transaction that changes a table's rows and then alters the "
                      "table. "
                      "Put the ALTER first, or into a task of its own.")
               + '\n' + message;
    }
    if (message.contains("read_xlsx") || message.contains("Copy Function with name xlsx")
        || (message.contains("excel") && message.contains("xtension"))) {
        return Tr::tr(
            "Rowcall's SQL does not read or write workbooks. Use a Load file task or an import to read one, "
            "and a Write file task to make one.");
    }
    if (message.contains("Unexpected prepared parameter"))
        return Tr::tr("This kind of statement cannot take markers, except inside IDENTIFIER().") + '\n'
               + message;
    if (message.contains("Catalog \"main\" does not exist"))
        return message + '\n'
               + Tr::tr("DuckDB reserves the name main. The default catalog is called workspace.");
    return message;
}

} // namespace

duck::DuckError inUserText(const duck::DuckError &error, const RenderedSql &sql)
{
    return {explained(error.message()), sql.sourcePosition(error.position()), error.category()};
}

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

StatementRunner::StatementRunner(LocalWarehouse &warehouse, ChangeRecorder *changes)
    : m_warehouse(warehouse)
    , m_changes(changes)
    , m_connection(warehouse.database())
{
    // DuckDB counts a text as 16 bytes here, so its usual 1 MB would hold 60,000 rows of any size.
    m_connection.run("SET streaming_buffer_size = '32KB'");
}

void StatementRunner::begin(const QString &options)
{
    m_connection.run("BEGIN TRANSACTION " + options);
    m_inTransaction = true;
}

void StatementRunner::commit()
{
    m_inTransaction = false;
    try {
        m_connection.run("COMMIT");
    } catch (const duck::DuckError &error) {
        throw duck::DuckError(explained(error.message()), -1, error.category());
    }
}

void StatementRunner::rollBack()
{
    m_inTransaction = false;
    m_connection.run("ROLLBACK");
}

SqlResult StatementRunner::runScript(const Script &script, const Bindings &bindings, qsizetype pageRows,
                                     const std::stop_token &stop, const Starter &starter)
{
    const QList<Statement> &statements = script.statements();
    qsizetype lastQuery = statements.size() - 1;
    while (lastQuery > 0 && !effectOf(statements[lastQuery]).isQuery)
        --lastQuery;

    const duck::InterruptScope interruptible(m_connection, stop);
    SqlResult output;
    for (qsizetype i = 0; i < statements.size(); ++i) {
        if (stop.stop_requested())
            throw statementStopped();
        SqlResult result = starter ? starter(statements[i]) : start(statements[i], bindings);
        if (result.changedRows)
            output.changedRows = output.changedRows.value_or(0) + *result.changedRows;
        if (result.hasMore && i >= lastQuery) {
            fetch(result, i + 1 == statements.size() ? pageRows : allRows);
            output.rows = std::move(result.rows);
            output.hasMore = result.hasMore;
        } else {
            drain();
        }
    }
    return output;
}

SqlResult StatementRunner::start(const Statement &statement, const Bindings &bindings)
{
    try {
        const Statement named = withIdentifiers(statement, bindings);
        if (m_changes)
            m_changes->record(TableChanges::of(named));
        if (const std::optional<CreateCatalog> request = readCreateCatalog(named)) {
            m_warehouse.createCatalog(*request);
            return {};
        }
        const StatementEffect effect = effectOf(named);
        m_hasSessionState |= effect.leavesSessionState;
        const auto forgetAfterChange = qScopeGuard([&] {
            if (effect.changesCatalog)
                m_binder.forget();
        });
        if (effect.controlsTransaction)
            m_inTransaction = beginsTransaction(named);
        if (const std::optional<MergeStatement> merge = MergeStatement::read(named))
            return startMerge(*merge, bindings);
        if (const std::optional<UpsertStatement> upsert = UpsertStatement::read(named))
            refuseRepeatedKeys(*upsert, bindings);
        const QList<Statement> steps = toDuckStatements(named);
        return steps.size() == 1 ? startPlain(steps.first(), bindings) : runTogether(steps, bindings);
    } catch (const Error &error) {
        if (error.position() >= 0)
            throw;
        throw error.atPosition(statement.at(0).position);
    }
}

SqlResult StatementRunner::startPlain(const Statement &statement, const Bindings &bindings)
{
    m_result.reset();
    BoundStatement bound = bindMarkers(statement, bindings);
    m_sql = std::move(bound.sql);
    try {
        m_result = m_connection.run(m_sql->text(), bound.parameters);
    } catch (const duck::DuckError &error) {
        throw inUserText(error, *m_sql);
    }
    if (m_result->isTable())
        return {.rows = RowSet(m_result->columns()), .hasMore = true};
    SqlResult result{.changedRows = m_result->changedRows()};
    m_result.reset();
    return result;
}

SqlResult StatementRunner::startMerge(const MergeStatement &merge, const Bindings &bindings)
{
    const Statement byName =
        merge.takesAllColumns()
            ? merge.withColumnsByName(writableColumns(merge.target()),
                                      namesOf(rowsOf(merge.sourceWithoutRows(), bindings).columns()))
            : merge.statement();
    if (const std::optional<Statement> query = merge.rowsMatchedTwice();
        query && rowsOf(*query, bindings).rowCount() > 0) {
        throw Error(Tr::tr("Several rows of this MERGE's source match the same row of its target, so it is "
                           "unclear which should win. Leave one row for each key in the source."));
    }
    return startPlain(byName, bindings);
}

void StatementRunner::refuseRepeatedKeys(const UpsertStatement &upsert, const Bindings &bindings)
{
    QStringList key;
    const RowSet columns =
        rowsOf(upsert.target().within("SELECT column_name FROM (DESCRIBE", ") WHERE key IS NOT NULL"), {});
    for (qsizetype row = 0; row < columns.rowCount(); ++row)
        key << toText(columns.cell(row, 0));
    const Statement query = upsert.rowsWithOneKey(writableColumns(upsert.target()), key);
    const QString literal = bindMarkers(query, bindings, MarkerBinder::Literals).sql.text();
    const QJsonValue failure = m_connection.serialize("json_serialize_plan", literal)["error_type"];
    if (failure != "binder" && failure != "parser" && rowsOf(query, bindings).rowCount() > 0) {
        throw Error(Tr::tr("Several different rows of this INSERT have the same key, so it is unclear which "
                           "should win. Leave one row for each key."));
    }
}

RowSet StatementRunner::rowsOf(const Statement &query, const Bindings &bindings)
{
    SqlResult result = startPlain(query, bindings);
    fetch(result, allRows);
    return result.rows;
}

QStringList StatementRunner::writableColumns(const Statement &table)
{
    QStringList columns = namesOf(rowsOf(table.within("FROM", "LIMIT 0"), {}).columns());
    // DuckDB's catalog does not say which columns are generated, but it refuses to insert into one.
    const QString name = RenderedSql(table, {}).text();
    const auto hasGenerated = [&](const QString &names) {
        const QString insert = "INSERT INTO " + name + " BY NAME SELECT " + names + " FROM " + name;
        return m_connection.serialize("json_serialize_plan", insert)["error_message"].toString().contains(
            "generated");
    };
    if (hasGenerated("*"))
        columns.removeIf([&](const QString &column) { return hasGenerated(quoteName(column)); });
    return columns;
}

SqlResult StatementRunner::runTogether(const QList<Statement> &steps, const Bindings &bindings)
{
    const bool ownsTransaction = !m_inTransaction;
    if (ownsTransaction)
        begin();
    SqlResult last;
    try {
        for (const Statement &step : steps) {
            const SqlResult result = startPlain(step, bindings);
            last = result.changedRows ? result : last;
        }
    } catch (const Error &) {
        if (ownsTransaction)
            rollBack();
        throw;
    }
    if (ownsTransaction)
        commit();
    return last;
}

bool StatementRunner::readChunk(RowSet *rows)
{
    try {
        if (m_result && m_result->read(rows, true))
            return true;
    } catch (const duck::DuckError &error) {
        m_result.reset();
        throw inUserText(error, *m_sql);
    }
    m_result.reset();
    return false;
}

void StatementRunner::fetch(SqlResult &result, qsizetype rowCount)
{
    while (result.hasMore && result.rows.rowCount() <= rowCount)
        result.hasMore = readChunk(&result.rows);
}

void StatementRunner::drain()
{
    while (readChunk(nullptr)) {
    }
}

void StatementRunner::append(const TableName &table, const RowSet &rows)
{
    if (m_changes)
        m_changes->record({{table.table.toLower()}});
    duck::RowAppender appender(m_connection, table);
    appender.append(rows);
    appender.close();
}

std::optional<Fields> StatementRunner::storedColumnsOf(const TableName &table, const std::stop_token &stop)
{
    // Many times quicker than a look into the catalog, and the failure leaves a transaction usable.
    try {
        return runScript(Script("FROM " + table.quoted() + " LIMIT 0"), {}, allRows, stop).rows.columns();
    } catch (const duck::DuckError &error) {
        if (error.category() != "Catalog")
            throw;
        return std::nullopt;
    }
}

Statement StatementRunner::withIdentifiers(const Statement &statement, const Bindings &bindings)
{
    return resolveIdentifiers(statement, [&](const Statement &expression) {
        if (expression.size() == 1 && expression.at(0).type == Token::Marker)
            return valueOfMarker(expression.at(0), bindings);
        Statement select;
        select.append("SELECT", expression.at(0).position);
        select.append(expression);
        const BoundStatement bound = bindMarkers(select, bindings);
        const RowSet rows = m_connection.run(bound.sql.text(), bound.parameters).readAll();
        if (rows.rowCount() != 1 || rows.columns().size() != 1)
            throw Error(Tr::tr("IDENTIFIER takes one expression."));
        return rows.cell(0, 0);
    });
}

BoundStatement StatementRunner::bindMarkers(const Statement &statement, const Bindings &bindings,
                                            MarkerBinder::Spelling spelling)
{
    return m_binder.bind(m_connection, statement, bindings, spelling);
}

} // namespace rowcall
