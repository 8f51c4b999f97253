#pragma once

#include "model/data/row_set.h"
#include "model/sql/names.h"
#include "model/sql/script.h"

#include <functional>
#include <stop_token>

namespace rowcall {

/// The values of a script's :markers.
using Bindings = NamedValues;

/// The value of a marker token. Throws if there is none.
const Value &valueOfMarker(const Token &marker, const Bindings &bindings);

/// Throws if a marker has no value. For scripts whose first statements would have committed by then.
void checkMarkers(const Script &script, const Bindings &bindings);

/// Throws for a COMMIT or ROLLBACK without a BEGIN: the statements before it would each have committed.
void checkTransactions(const Script &script);

Error neverCommitted();
Error statementStopped();

constexpr qsizetype allRows = std::numeric_limits<qsizetype>::max();

struct SqlResult
{
    RowSet rows; ///< Of the last statement that returned a table; without columns if none did.
    std::optional<qint64> changedRows;
    bool hasMore = false;
};

/// Runs SQL as an editor does: each statement commits by itself, and session state lasts. Used by one thread
/// at a time. A failure is an Error whose position is in the script's text. A stop request ends the running
/// statement, which then fails.
class Session
{
public:
    virtual ~Session() = default;

    /// Returns when about `pageRows` rows are in.
    virtual SqlResult execute(const Script &script, const Bindings &bindings, qsizetype pageRows,
                              std::stop_token stop) = 0;
    /// Adds rows that have the table's columns, much faster than INSERT would.
    virtual void append(const TableName &table, const RowSet &rows, const std::stop_token &stop) = 0;
    /// A table's columns with their declared types, as the open transaction sees them. Nothing if there is no
    /// such table. On a server, Mixed is a number of any scale.
    virtual std::optional<Fields> storedColumnsOf(const TableName &table, const std::stop_token &stop) = 0;
    /// Whether execute() has left a transaction open.
    virtual bool isInTransaction() const = 0;
    /// The next rows of the last execute().
    virtual SqlResult fetchMore(qsizetype pageRows, std::stop_token stop) = 0;
    /// Runs `work` in one transaction. If that collides with another writer, `work` may be called again.
    virtual void transact(const std::function<void()> &work, const std::stop_token &stop);

    /// All rows of a statement of Rowcall's own.
    SqlResult query(const QString &sql, const Bindings &bindings = {}, std::stop_token stop = {})
    {
        return execute(Script(sql), bindings, allRows, std::move(stop));
    }

    /// Of a table or subquery of the local warehouse.
    Fields columnsOf(const QString &relation, std::stop_token stop = {})
    {
        return query("FROM " + relation + " LIMIT 0", {}, std::move(stop)).rows.columns();
    }

    /// Hands on a page that execute() has given, and then the rest of its result.
    void forEachPage(SqlResult page, qsizetype pageRows, const std::stop_token &stop,
                     const std::function<void(const RowSet &)> &sink);
};

} // namespace rowcall
