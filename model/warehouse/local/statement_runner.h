#pragma once

#include "model/warehouse/duckdb/duck_connection.h"
#include "model/warehouse/local/marker_binder.h"

namespace rowcall {

class ChangeRecorder;
class LocalWarehouse;
class MergeStatement;
class UpsertStatement;

/// Runs users' statements on one DuckDB connection: IDENTIFIER, the Databricks forms and markers are resolved
/// on the way in, and an error's position is led back to the user's text on the way out.
class StatementRunner
{
public:
    /// What the statements write goes to `changes`.
    explicit StatementRunner(LocalWarehouse &warehouse, ChangeRecorder *changes = nullptr);

    duck::Connection &connection() { return m_connection; }
    bool isInTransaction() const { return m_inTransaction; }
    bool hasSessionState() const { return m_hasSessionState; }

    void begin(const QString &options = {});
    void commit();
    void rollBack();

    using Starter = std::function<SqlResult(const Statement &)>;
    /// Runs each statement. Of a last one that returns a table, about `pageRows` rows are read. A `starter`
    /// is called in place of start().
    SqlResult runScript(const Script &script, const Bindings &bindings, qsizetype pageRows,
                        const std::stop_token &stop, const Starter &starter = {});
    /// Starts a statement. If it returns a table, that is read with fetch() before anything else runs.
    SqlResult start(const Statement &statement, const Bindings &bindings);
    /// Reads until about `rowCount` rows are in `result`. Throws past the limits of an output.
    void fetch(SqlResult &result, qsizetype rowCount);
    /// Runs the started statement to its end, and keeps none of its rows.
    void drain();

    /// For these two, see Session.
    void append(const TableName &table, const RowSet &rows);
    std::optional<Fields> storedColumnsOf(const TableName &table, const std::stop_token &stop);

    Statement withIdentifiers(const Statement &statement, const Bindings &bindings);
    BoundStatement bindMarkers(const Statement &statement, const Bindings &bindings,
                               MarkerBinder::Spelling spelling = MarkerBinder::Parameters);
    /// For when another session may have changed tables.
    void forgetPlaces() { m_binder.forget(); }

private:
    SqlResult startPlain(const Statement &statement, const Bindings &bindings);
    SqlResult startMerge(const MergeStatement &merge, const Bindings &bindings);
    void refuseRepeatedKeys(const UpsertStatement &upsert, const Bindings &bindings);
    RowSet rowsOf(const Statement &query, const Bindings &bindings);
    QStringList writableColumns(const Statement &table);
    SqlResult runTogether(const QList<Statement> &steps, const Bindings &bindings);
    bool readChunk(RowSet *rows);

    LocalWarehouse &m_warehouse;
    ChangeRecorder *m_changes;
    duck::Connection m_connection;
    MarkerBinder m_binder;
    std::optional<RenderedSql> m_sql;
    std::optional<duck::Result> m_result;
    bool m_inTransaction = false;
    bool m_hasSessionState = false;
};

/// Throws for a statement that would change the warehouse for every task.
void refuseWarehouseChanges(const Script &script);

/// A DuckDB error about `sql`, placed in the user's text, and explained where DuckDB's words mislead.
duck::DuckError inUserText(const duck::DuckError &error, const RenderedSql &sql);

} // namespace rowcall
