#include "model/history/sqlite_database.h"

#include "model/data/error.h"

#include <sqlite3.h>

namespace rowcall {
namespace {

constexpr int busyMilliseconds = 5000;

int bindVariant(sqlite3_stmt *statement, int index, const QVariant &value)
{
    if (value.typeId() != QMetaType::QString && value.typeId() != QMetaType::QByteArray)
        return sqlite3_bind_int64(statement, index, value.toLongLong());
    const QByteArray bytes = value.toByteArray();
    return value.typeId() == QMetaType::QString
               ? sqlite3_bind_text64(statement, index, bytes.constData(), bytes.size(), SQLITE_TRANSIENT,
                                     SQLITE_UTF8)
               : sqlite3_bind_blob64(statement, index, bytes.constData(), bytes.size(), SQLITE_TRANSIENT);
}

} // namespace

QVariant SqliteRow::value(int column) const
{
    const int type = sqlite3_column_type(m_statement, column);
    if (type == SQLITE_NULL)
        return {};
    if (type == SQLITE_INTEGER)
        return qint64(sqlite3_column_int64(m_statement, column));
    const auto *bytes = static_cast<const char *>(sqlite3_column_blob(m_statement, column));
    const int size = sqlite3_column_bytes(m_statement, column);
    return type == SQLITE_BLOB ? QVariant(QByteArray(bytes, size)) : QVariant(QString::fromUtf8(bytes, size));
}

qint64 SqliteRow::integer(int column) const
{
    return sqlite3_column_int64(m_statement, column);
}

SqliteDatabase::SqliteDatabase(const QString &path)
    : m_connection(nullptr, sqlite3_close)
{
    sqlite3 *connection = nullptr;
    const int status =
        sqlite3_open_v2(qUtf8Printable(path), &connection,
                        SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX, nullptr);
    m_connection.reset(connection);
    check(status);
    sqlite3_busy_timeout(connection, busyMilliseconds);
}

void SqliteDatabase::check(int status) const
{
    if (status != SQLITE_OK && status != SQLITE_DONE)
        throw Error(Tr::tr("The run history cannot be used: %1.").arg(sqlite3_errmsg(m_connection.get())));
}

void SqliteDatabase::run(const QString &sql, std::initializer_list<QVariant> values, const RowReader &readRow)
{
    auto prepared = m_prepared.find(sql);
    if (prepared == m_prepared.end()) {
        sqlite3_stmt *created = nullptr;
        check(sqlite3_prepare_v2(m_connection.get(), qUtf8Printable(sql), -1, &created, nullptr));
        prepared = m_prepared.try_emplace(sql, created, sqlite3_finalize).first;
    }
    sqlite3_stmt *statement = prepared->second.get();
    const auto release = qScopeGuard([statement] { sqlite3_reset(statement); });
    for (int index = 1; const QVariant &value : values)
        check(bindVariant(statement, index++, value));
    int status = sqlite3_step(statement);
    for (; status == SQLITE_ROW; status = sqlite3_step(statement)) {
        if (readRow)
            readRow(SqliteRow(statement));
    }
    check(status);
}

QVariant SqliteDatabase::scalar(const QString &sql, std::initializer_list<QVariant> values)
{
    QVariant value;
    run(sql, values, [&value](const SqliteRow &row) { value = row.value(0); });
    return value;
}

void SqliteDatabase::inTransaction(const std::function<void()> &work)
{
    run("BEGIN");
    auto rollBack =
        qScopeGuard([this] { sqlite3_exec(m_connection.get(), "ROLLBACK", nullptr, nullptr, nullptr); });
    work();
    run("COMMIT");
    rollBack.dismiss();
}

} // namespace rowcall
