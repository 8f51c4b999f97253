#include "model/warehouse/duckdb/duck_connection.h"

#include "model/data/error_codes.h"
#include "model/data/value_text.h"
#include "model/data/wording.h"
#include "model/warehouse/duckdb/duck_reader.h"
#include "model/warehouse/duckdb/duck_writer.h"

#include <QJsonDocument>
#include <QJsonObject>

namespace rowcall::duck {
namespace {

constexpr size_t maxPreparedStatements = 64;

void bindParameters(const Prepared &statement, const NamedValues &parameters)
{
    duckdb_clear_bindings(statement.get());
    for (const auto &[name, value] : parameters) {
        idx_t index = 0;
        if (duckdb_bind_parameter_index(statement.get(), &index, name.toUtf8().constData()) == DuckDBSuccess)
            duckdb_bind_value(statement.get(), index, toDuckValue(value).get());
    }
}

} // namespace

DuckError::DuckError(QString message, qsizetype position, QString category)
    : ErrorOf(std::move(message),
              ErrorDetails{category == "Constraint" ? ErrorCode::Constraint : ErrorCode::None,
                           {.position = position}})
    , m_category(std::move(category))
{
}

DuckError DuckError::fromReport(const QByteArray &report, const QString &sql)
{
    const QJsonObject json =
        QJsonDocument::fromJson(report.mid(report.indexOf("{\"exception_type\""))).object();
    if (json.isEmpty())
        return DuckError(QString::fromUtf8(report), -1,
                         QString::fromUtf8(report.left(report.indexOf(" Error"))));

    const QString category = json["exception_type"].toString();
    qsizetype position = -1;
    if (json.contains("position")) {
        // The parser counts characters, all later stages bytes.
        const qsizetype offset = json["position"].toString().toLongLong();
        position = category == "Parser"
                       ? QString::fromStdU32String(sql.toStdU32String().substr(0, offset)).size()
                       : QString::fromUtf8(sql.toUtf8().left(offset)).size();
    }
    return DuckError(category + " Error: " + json["exception_message"].toString().trimmed(), position,
                     category);
}

bool mayBeCollision(const Error &error)
{
    const auto *refusal = dynamic_cast<const DuckError *>(&error);
    return refusal
           && QStringList{"TransactionContext", "Constraint", "Dependency", "Catalog"}.contains(
               refusal->category());
}

Result::Result(const Prepared &statement, QString sql)
    : m_sql(std::move(sql))
{
    // Streaming lets a limit refuse a huge result before it is all in memory.
    const duckdb_state state = duckdb_execute_prepared_streaming(statement.get(), m_result.address());
    throwIfFailed();
    if (state == DuckDBError)
        throw DuckError(Tr::tr("DuckDB could not start the statement."), -1, {});
}

void Result::throwIfFailed()
{
    if (const char *report = duckdb_result_error(m_result.address()))
        throw DuckError::fromReport(report, m_sql);
}

std::optional<qint64> Result::changedRows()
{
    if (duckdb_result_return_type(m_result.get()) != DUCKDB_RESULT_TYPE_CHANGED_ROWS)
        return std::nullopt;
    return qint64(duckdb_rows_changed(m_result.address()));
}

Fields Result::columns()
{
    Fields columns;
    QStringList names;
    for (idx_t i = 0; i < duckdb_column_count(m_result.address()); ++i) {
        names << uniqueName(QString::fromUtf8(duckdb_column_name(m_result.address(), i)), names);
        try {
            columns.append(
                {names.last(), typeOf(LogicalType(duckdb_column_logical_type(m_result.address(), i)).get())});
        } catch (const Error &error) {
            error.raiseWithin(Tr::tr("Column %1").arg(names.last()));
        }
    }
    return columns;
}

bool Result::read(RowSet *rows, bool isOutput)
{
    const Chunk chunk(duckdb_fetch_chunk(m_result.get()));
    throwIfFailed();
    if (chunk.get() && rows)
        readChunk(chunk.get(), *rows, isOutput);
    return chunk.get() != nullptr;
}

RowSet Result::readAll(const Fields &columns)
{
    RowSet rows(columns);
    while (read(&rows)) {
    }
    return rows;
}

Connection::Connection(const Database &database)
    : m_database(&database)
{
    if (duckdb_connect(database.get(), m_connection.address()) == DuckDBError)
        throw Error(Tr::tr("DuckDB refused a connection."));
}

Result Connection::run(const QString &sql, const NamedValues &parameters)
{
    if (parameters.empty())
        return execute(prepare(sql), sql);
    auto cached = m_prepared.find(sql);
    if (cached == m_prepared.end()) {
        if (m_prepared.size() >= maxPreparedStatements)
            m_prepared.clear();
        cached = m_prepared.emplace(sql, prepare(sql)).first;
    }
    bindParameters(cached->second, parameters);
    return execute(cached->second, sql);
}

Result Connection::execute(const Prepared &statement, const QString &sql)
{
    const duckdb_statement_type type = duckdb_prepared_statement_type(statement.get());
    if (type != DUCKDB_STATEMENT_TYPE_SELECT && type != DUCKDB_STATEMENT_TYPE_SET && sql != "ROLLBACK")
        m_database->checkFilesInPlace();
    const auto note = qScopeGuard([this] { m_database->noteStatement(); });
    return Result(statement, sql);
}

void Connection::parse(const QString &sql)
{
    Extracted statements;
    extract(sql, statements);
}

std::optional<Type> Connection::parameterType(const QString &sql)
{
    const Prepared statement = prepare(sql);
    if (duckdb_param_type(statement.get(), 1) == DUCKDB_TYPE_INVALID)
        return std::nullopt;
    return typeOf(LogicalType(duckdb_param_logical_type(statement.get(), 1)).get());
}

QJsonObject Connection::serialize(const QString &function, const QString &sql)
{
    // In a parse tree an empty list means something, such as the grand total of a ROLLUP.
    const QString skipsEmpty = function == "json_serialize_sql" ? "false" : "true";
    const RowSet rows =
        run("SELECT " + function + "($sql::VARCHAR, skip_null := true, skip_empty := " + skipsEmpty + ')',
            {{"sql", Value::text(sql)}})
            .readAll();
    return QJsonDocument::fromJson(rows.cell(0, 0).bytes()).object();
}

idx_t Connection::extract(const QString &sql, Extracted &statements)
{
    const idx_t count = duckdb_extract_statements(get(), sql.toUtf8().constData(), statements.address());
    if (count == 0)
        throw DuckError::fromReport(duckdb_extract_statements_error(statements.get()), sql);
    return count;
}

// DuckDB expands some statements, such as PIVOT, into several. All but the last run here.
Prepared Connection::prepare(const QString &sql)
{
    Extracted statements;
    const idx_t count = extract(sql, statements);
    for (idx_t index = 0;; ++index) {
        Prepared statement;
        if (duckdb_prepare_extracted_statement(get(), statements.get(), index, statement.address())
            == DuckDBError)
            throw DuckError::fromReport(duckdb_prepare_error(statement.get()), sql);
        if (index + 1 == count)
            return statement;
        Result(statement, sql).readAll();
    }
}

InterruptScope::InterruptScope(const Connection &connection, const std::stop_token &stop)
    : m_onStop(stop, [this, raw = connection.get()] {
        // An interrupt is lost if the query has not started yet, so it is repeated.
        m_repeater = std::jthread([raw](const std::stop_token &answered) {
            while (!answered.stop_requested()) {
                duckdb_interrupt(raw);
                std::this_thread::sleep_for(std::chrono::milliseconds(2));
            }
        });
    })
{
}

} // namespace rowcall::duck
