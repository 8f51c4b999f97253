#include "model/warehouse/local/run_ledger.h"

#include "model/data/value_text.h"
#include "model/warehouse/duckdb/duck_connection.h"

namespace rowcall {
namespace {

constexpr auto receiptTable = "receipts";

QString receiptsIn(const QString &catalog)
{
    return TableName{catalog, RunLedger::schema, receiptTable}.quoted();
}

QString tablePrefixOf(const QString &run)
{
    return "output_" + run + '_';
}

} // namespace

RunLedger::RunLedger(const duck::Database &database)
    : m_database(database)
{
}

void RunLedger::prepare(const QString &catalog, const QString &run)
{
    const std::lock_guard lock(m_mutex);
    m_runs.insert(run);
    if (m_preparedCatalogs.contains(catalog))
        return;
    duck::Connection connection(m_database);
    connection.run("CREATE SCHEMA IF NOT EXISTS " + quoteName(QStringList{catalog, schema}));
    connection.run("CREATE TABLE IF NOT EXISTS " + receiptsIn(catalog) + " (run VARCHAR, note VARCHAR)");
    m_preparedCatalogs.insert(catalog);
}

void RunLedger::write(duck::Connection &connection, const QString &catalog, const QList<Receipt> &receipts)
{
    Values notes;
    for (const Receipt &receipt : receipts)
        notes.push_back(Value::fromBytes(Type(Kind::Text), receipt.note));
    connection.run("INSERT INTO " + receiptsIn(catalog) + " SELECT $run, unnest($notes)",
                   {{"run", Value::text(receipts.first().run)}, {"notes", Value::list(std::move(notes))}});
}

QList<TableName> RunLedger::tables()
{
    const RowSet rows = duck::Connection(m_database)
                            .run("SELECT database_name, table_name FROM duckdb_tables() WHERE schema_name = "
                                 + quoteString(schema))
                            .readAll();
    QList<TableName> names;
    for (qsizetype row = 0; row < rows.rowCount(); ++row)
        names.append({toText(rows.cell(row, 0)), schema, toText(rows.cell(row, 1))});
    return names;
}

QByteArrayList RunLedger::notesOf(const QString &run)
{
    QByteArrayList notes;
    for (const TableName &table : tables()) {
        if (table.table != receiptTable)
            continue;
        const RowSet rows =
            duck::Connection(m_database)
                .run("SELECT note FROM " + table.quoted() + " WHERE run = " + quoteString(run))
                .readAll();
        for (qsizetype row = 0; row < rows.rowCount(); ++row)
            notes << rows.cell(row, 0).bytes();
    }
    return notes;
}

TableName RunLedger::tableFor(const QString &catalog, const QString &run, qint64 number)
{
    prepare(catalog, run);
    return {catalog, schema, tablePrefixOf(run) + QString::number(number)};
}

void RunLedger::forget(const QString &run, bool mayBeOld)
{
    std::unique_lock lock(m_mutex);
    if (!m_runs.remove(run) && !mayBeOld)
        return;
    lock.unlock();
    duck::Connection connection(m_database);
    for (const TableName &table : tables()) {
        if (table.table == receiptTable)
            connection.run("DELETE FROM " + table.quoted() + " WHERE run = " + quoteString(run));
        else if (table.table.startsWith(tablePrefixOf(run)))
            connection.run("DROP TABLE " + table.quoted());
    }
}

} // namespace rowcall
