#pragma once

#include <QSqlDatabase>
#include <QSqlQuery>
#include <QVariant>

#include <functional>
#include <unordered_map>

namespace rowcall {

/// A SQLite file through Qt Sql, for use by the thread that opened it. Failures are thrown.
class SqliteDatabase
{
public:
    using RowReader = std::function<void(const QSqlQuery &)>;

    explicit SqliteDatabase(const QString &path);
    ~SqliteDatabase();
    Q_DISABLE_COPY_MOVE(SqliteDatabase)

    /// Runs one statement, which stays prepared, and hands each row to `readRow`.
    void run(const QString &sql, std::initializer_list<QVariant> values = {}, const RowReader &readRow = {});
    /// The first cell of the answer; invalid if there is none.
    QVariant scalar(const QString &sql, std::initializer_list<QVariant> values = {});
    void inTransaction(const std::function<void()> &work);

private:
    QString m_connectionName;
    std::unordered_map<QString, QSqlQuery> m_prepared;
};

} // namespace rowcall
