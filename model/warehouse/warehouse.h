#pragma once

#include "model/data/row_set.h"
#include "model/sql/script.h"
#include "model/warehouse/catalog.h"

#include <QMap>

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
Error hasNoPreview();

constexpr qsizetype allRows = std::numeric_limits<qsizetype>::max();

struct SqlResult
{
    RowSet rows; ///< Of the last statement that returned a table; without columns if none did.
    std::optional<qint64> changedRows;
    bool hasMore = false;
};

/// Proof that an attempt's writes were committed, because it is written in the same transaction.
struct Receipt
{
    QString run; ///< Empty for no receipt.
    QByteArray note;
};

/// Attempts that can be made together, with the outcome that they would have one by one.
template <typename Result>
struct Batch
{
    QList<qsizetype> members; ///< Their places among those that were asked about, ascending.
    /// Gives a result for each member. If it throws, none of them has had an effect.
    std::function<QList<Result>(const QList<Receipt> &, const std::stop_token &)> run;
    bool takesReceipts = false;
};

/// How attempts of a script may be made together.
enum class Batching { None, OneQuery, OneCommit, OneRoundTrip };

struct Preview
{
    RowSet rows;
    qint64 totalRows = 0;
};

/// One line of talk with a warehouse, used by one thread at a time. A failure is an Error whose position is
/// in the script's text. A stop request ends the running statement, which then fails.
class Session
{
public:
    enum class Ending { Commit, RollBack };

    virtual ~Session() = default;

    /// Runs a task's script as one transaction, and leaves no state for the next attempt to see.
    virtual SqlResult runAttempt(const Script &script, const Bindings &bindings, Ending ending,
                                 std::stop_token stop, const Receipt &receipt) = 0;

    virtual Batching batchingOf(const Script &script) = 0;
    /// Changes nothing. Attempts that are in no batch have to be made one by one. The batches are valid while
    /// the script and this session live.
    virtual QList<Batch<SqlResult>> planBatches(const Script &script, const QList<Bindings> &attempts,
                                                const std::stop_token &stop) = 0;

    /// Like runAttempt() with Commit, but session state lasts until forgetState(). For the statements of a
    /// notebook.
    virtual SqlResult runStep(const Script &script, const Bindings &bindings, std::stop_token stop) = 0;
    virtual void forgetState() = 0;
    /// On Spark, the URL by which a notebook joins this session until forgetState(). It may hold a secret.
    virtual QString sparkUrl(const std::stop_token & /*stop*/) { return {}; }

    /// Runs a script as an editor does: each statement commits, and session state lasts. Returns when about
    /// `pageRows` rows are in.
    virtual SqlResult execute(const Script &script, const Bindings &bindings, qsizetype pageRows,
                              std::stop_token stop) = 0;
    /// Adds rows that have the table's columns, much faster than INSERT would.
    virtual void append(const TableName &table, const RowSet &rows) = 0;
    /// Whether execute() has left a transaction open.
    virtual bool isInTransaction() const = 0;
    /// The next rows of the last execute().
    virtual SqlResult fetchMore(qsizetype pageRows, std::stop_token stop) = 0;

    /// Whether the warehouse's parser shows the script to be one SELECT.
    virtual bool isOneSelect(const Script &script) = 0;
    /// Whether a query may write or leave session state, through the functions that it calls.
    virtual bool hasHiddenEffects(const Statement & /*query*/, const std::stop_token & /*stop*/)
    {
        return false;
    }
    /// At least the first `maxRows` rows of a script that is one SELECT, read without changing anything.
    virtual Preview preview(const Script &script, const Bindings &bindings, qsizetype maxRows,
                            std::stop_token stop) = 0;

    /// Throws if the script does not parse. Runs nothing.
    virtual void checkSyntax(const Script &script, const std::stop_token &stop) = 0;
    /// Throws if one of `bindings` cannot be used where its marker stands. Changes nothing.
    virtual void checkValues(const Script &script, const Bindings &bindings, const std::stop_token &stop) = 0;
    /// Why rolling the script back would not undo all that it does; nothing if it would.
    virtual QString lastingEffect(const Script &script) = 0;
    /// The name of the one table that a lone SELECT reads; nothing for any other script.
    virtual QStringList soleTable(const Script &script, const std::stop_token &stop) = 0;

    /// Of such a SELECT: whether a column of its output could have one of these names but other values than
    /// the table's.
    virtual bool redefinesAny(const Script &script, const QStringList &columns) = 0;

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

/// A place where SQL runs. Safe to use from any thread, and outlives its sessions.
class Warehouse
{
public:
    virtual ~Warehouse() = default;

    virtual std::unique_ptr<Session> openSession() = 0;
    virtual Dialect dialect() const = 0;
    virtual NameStyle nameStyle(const std::stop_token & /*stop*/) { return {}; }
    virtual Catalog catalog(const std::stop_token &stop) = 0;
    /// The table or view that a name of one to three parts means in a new session.
    virtual std::optional<CatalogEntry> findTable(const QStringList &name, const std::stop_token &stop)
    {
        return catalog(stop).find(name);
    }
};

/// A workspace's warehouses by id.
class Warehouses
{
public:
    virtual ~Warehouses() = default;

    /// By the warehouses' ids.
    virtual QMap<QString, Dialect> dialects() const = 0;
    /// Throws if there is no such warehouse.
    virtual Warehouse &warehouse(const QString &id) = 0;
};

} // namespace rowcall
