#include "model/history/sqlite_database.h"

#include "model/data/error.h"

#include <QSqlError>
#include <QUuid>

namespace rowcall {
namespace {

Error historyError(const QSqlError &error)
{
    const QString cause = error.databaseText().isEmpty() ? error.text() : error.databaseText();
    return Error(Tr::tr("The run history cannot be used: %1.").arg(cause));
}

} // namespace

SqliteDatabase::SqliteDatabase(const QString &path)
    : m_connectionName(QUuid::createUuid().toString())
{
    QSqlDatabase::addDatabase("QSQLITE", m_connectionName).setDatabaseName(path);
}

SqliteDatabase::~SqliteDatabase()
{
    m_prepared.clear();
    QSqlDatabase::removeDatabase(m_connectionName);
}

void SqliteDatabase::run(const QString &sql, std::initializer_list<QVariant> values, const RowReader &readRow)
{
    auto prepared = m_prepared.find(sql);
    if (prepared == m_prepared.end()) {
        const QSqlDatabase database = QSqlDatabase::database(m_connectionName);
        if (!database.isOpen())
            throw historyError(database.lastError());
        QSqlQuery query(database);
        query.setForwardOnly(true);
        if (!query.prepare(sql))
            throw historyError(query.lastError());
        prepared = m_prepared.emplace(sql, std::move(query)).first;
    }
    QSqlQuery &query = prepared->second;
    const auto release = qScopeGuard([&query] { query.finish(); });
    for (int index = 0; const QVariant &value : values)
        query.bindValue(index++, value);
    if (!query.exec())
        throw historyError(query.lastError());
    while (readRow && query.next())
        readRow(query);
    if (query.lastError().isValid())
        throw historyError(query.lastError());
}

QVariant SqliteDatabase::scalar(const QString &sql, std::initializer_list<QVariant> values)
{
    QVariant value;
    run(sql, values, [&value](const QSqlQuery &row) { value = row.value(0); });
    return value;
}

void SqliteDatabase::inTransaction(const std::function<void()> &work)
{
    run("BEGIN");
    auto rollBack = qScopeGuard([this] { QSqlDatabase::database(m_connectionName).rollback(); });
    work();
    run("COMMIT");
    rollBack.dismiss();
}

} // namespace rowcall
