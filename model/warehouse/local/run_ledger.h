#pragma once

#include "model/warehouse/warehouse.h"

#include <QHash>
#include <QSet>

#include <mutex>

namespace rowcall {

namespace duck {
class Connection;
class Database;
} // namespace duck

/// What a run keeps in the local warehouse's hidden schema until its history is whole: receipts, and tables
/// for later tasks to read. Safe to use from any thread.
class RunLedger
{
public:
    static constexpr auto schema = "rowcall_internal";

    explicit RunLedger(const duck::Database &database);

    /// Makes `catalog` ready for receipts. To be called before the transaction begins.
    void prepare(const QString &catalog, const QString &run);
    /// Writes in the connection's open transaction.
    static void write(duck::Connection &connection, const QString &catalog, const QList<Receipt> &receipts);
    /// The notes of the run's receipts, in all catalogs.
    QByteArrayList notesOf(const QString &run);

    /// A place in `catalog` for one of the run's tables.
    TableName tableFor(const QString &catalog, const QString &run, qint64 number);
    /// Removes all that the run has here. Unless `mayBeOld`, only what this process has written is looked
    /// for.
    void forget(const QString &run, bool mayBeOld);

private:
    QList<TableName> tables();

    const duck::Database &m_database;
    std::mutex m_mutex;
    QSet<QString> m_preparedCatalogs;
    QSet<QString> m_runs;
};

} // namespace rowcall
