#pragma once

#include "model/data/error.h"
#include "model/data/row_set.h"
#include "model/warehouse/duckdb/duck_database.h"

#include <functional>
#include <stop_token>
#include <thread>

namespace rowcall::duck {

/// One of DuckDB's errors. Its position is in the SQL that was sent.
class DuckError : public ErrorOf<DuckError>
{
public:
    DuckError(QString message, qsizetype position, QString category);

    static DuckError fromReport(const QByteArray &report, const QString &sql);

    /// DuckDB's word for the kind of failure, such as "Parser" or "Constraint".
    const QString &category() const { return m_category; }

private:
    QString m_category;
};

/// Whether a write could have failed so only because of another one beside it.
bool mayBeCollision(const Error &error);

/// The answer to one statement, read chunk by chunk. It ends when its connection runs the next statement.
class Result
{
public:
    Result(const Prepared &statement, QString sql);

    bool isTable() const
    {
        return duckdb_result_return_type(m_result.get()) == DUCKDB_RESULT_TYPE_QUERY_RESULT;
    }
    std::optional<qint64> changedRows();
    /// Names that occur twice are numbered.
    Fields columns();

    /// Appends the next chunk to `rows`, or skips it if `rows` is null. False at the end.
    /// With `isOutput`, it throws as soon as they are more than a task may return.
    bool read(RowSet *rows, bool isOutput = false);
    RowSet readAll(const Fields &columns);
    RowSet readAll() { return readAll(columns()); }

private:
    void throwIfFailed();

    Handle<duckdb_result, duckdb_destroy_result> m_result;
    QString m_sql;
};

/// A connection, used by one thread at a time. Parameters are named, as in $name.
class Connection
{
public:
    explicit Connection(const Database &database);

    duckdb_connection get() const { return m_connection.get(); }

    /// Runs one statement. One with parameters stays prepared for the next call.
    Result run(const QString &sql, const NamedValues &parameters = {});
    /// Throws unless `sql` parses.
    void parse(const QString &sql);
    /// The type that DuckDB expects for the only parameter of `sql`, if it says.
    std::optional<Type> parameterType(const QString &sql);
    /// What one of DuckDB's json_serialize_… functions makes of `sql`.
    QJsonObject serialize(const QString &function, const QString &sql);

private:
    using Extracted = Handle<duckdb_extracted_statements, duckdb_destroy_extracted>;

    idx_t extract(const QString &sql, Extracted &statements);
    Prepared prepare(const QString &sql);
    Result execute(const Prepared &statement, const QString &sql);

    const Database *m_database;
    Handle<duckdb_connection, duckdb_disconnect> m_connection;
    std::unordered_map<QString, Prepared> m_prepared;
};

/// While it lives, a stop request interrupts whatever the connection runs.
class InterruptScope
{
public:
    InterruptScope(const Connection &connection, const std::stop_token &stop);

private:
    std::jthread m_repeater;
    std::stop_callback<std::function<void()>> m_onStop;
};

} // namespace rowcall::duck
