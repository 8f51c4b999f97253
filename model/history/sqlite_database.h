#pragma once

#include <QVariant>

#include <functional>
#include <memory>
#include <unordered_map>

struct sqlite3;
struct sqlite3_stmt;

namespace rowcall {

/// The row that a statement is at.
class SqliteRow
{
public:
    explicit SqliteRow(sqlite3_stmt *statement)
        : m_statement(statement)
    {
    }

    /// Invalid for NULL.
    QVariant value(int column) const;
    /// 0 for NULL.
    qint64 integer(int column) const;

private:
    sqlite3_stmt *m_statement;
};

/// A SQLite file, for use by one thread at a time. Failures are thrown. It uses SQLite's own interface,
/// because Qt Sql takes longer to bind a row than SQLite takes to write it.
class SqliteDatabase
{
public:
    using RowReader = std::function<void(const SqliteRow &)>;

    explicit SqliteDatabase(const QString &path);

    /// Runs one statement, which stays prepared, and hands each row to `readRow`.
    void run(const QString &sql, std::initializer_list<QVariant> values = {}, const RowReader &readRow = {});
    /// The first cell of the answer; invalid if there is none.
    QVariant scalar(const QString &sql, std::initializer_list<QVariant> values = {});
    void inTransaction(const std::function<void()> &work);

private:
    template <typename Handle>
    using Owned = std::unique_ptr<Handle, int (*)(Handle *)>;

    void check(int status) const;

    Owned<sqlite3> m_connection;
    std::unordered_map<QString, Owned<sqlite3_stmt>> m_prepared;
};

} // namespace rowcall
