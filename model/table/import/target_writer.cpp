#include "model/table/import/target_writer.h"

#include "model/data/number.h"
#include "model/data/value_text.h"
#include "model/table/fitted_rows.h"
#include "model/table/import/table_shaper.h"
#include "model/warehouse/new_table.h"
#include "model/warehouse/session_transaction.h"

namespace rowcall {

namespace {

constexpr auto importStage = "rowcall_import";

/// SQLite keeps any number but a 64-bit integer as a float.
void refuseLongDecimals(const RowSet &page)
{
    constexpr int floatDigits = 15;
    for (qsizetype column = 0; column < page.columns().size(); ++column) {
        const auto &[name, type] = page.columns()[column];
        for (qsizetype row = 0; (type.isExactNumber() || type.kind() == Kind::Mixed) && row < page.rowCount();
             ++row) {
            const Value cell = page.cell(row, column);
            if (!cell.isNull() && cell.type().isExactNumber() && !hasAtMostDigits(cell, floatDigits)
                && !fitNumber(cell, Type(Kind::Integer, 64)))
                throw Error(Tr::tr("Column %1: SQLite would round “%2”. Make the column text.")
                                .arg(name, toText(cell)));
        }
    }
}

} // namespace

TargetWriter::TargetWriter(const ImportTarget &target, const Fields &columns, Warehouse &warehouse,
                           Transaction &transaction, std::stop_token stop)
    : m_target(target)
    , m_columns(columns)
    , m_warehouse(warehouse)
    , m_transaction(transaction)
    , m_stop(std::move(stop))
{
}

QString TargetWriter::nameList() const
{
    QStringList names;
    for (const Field &column : m_columns)
        names << m_target.quoted(column.name);
    return names.join(", ");
}

void TargetWriter::create(const QStringList &guessed)
{
    if (changesTablesInTransactions(m_target.dialect)) {
        TableShaper(m_target, m_transaction, m_stop).create(m_columns, guessed);
    } else if (!m_hasCreatedOutside) {
        SessionTransaction outside(m_warehouse);
        TableShaper(m_target, outside, m_stop).create(m_columns, guessed);
        m_hasCreatedOutside = true;
    }
}

void TargetWriter::dropCreatedTable()
{
    if (!std::exchange(m_hasCreatedOutside, false))
        return;
    SessionTransaction outside(m_warehouse);
    m_target.run(outside, "DROP TABLE " + m_target.quotedTable(), {});
}

void TargetWriter::append(const RowStream &rows) const
{
    if (m_target.isLocal())
        appendLocally(m_target.table, rows);
    else
        appendOnServer(m_target.table, rows);
}

void TargetWriter::appendLocally(const TableName &table, const RowStream &rows) const
{
    rows.read(
        [&](const RowSet &page) {
            refuseRounding(page, m_target.declared);
            m_transaction.append(table, page, m_stop);
        },
        m_stop);
}

void TargetWriter::appendOnServer(const TableName &table, const RowStream &rows) const
{
    const auto isAsStored = [this](const Field &column) { return m_target.columns.contains(column); };
    const Fields stored = std::ranges::all_of(m_columns, isAsStored)
                              ? m_target.columns
                              : m_transaction.storedColumnsOf(m_target.table, m_stop).value_or(Fields());
    const RowStream checked{rows.columns, [&](const RowSink &sink, const std::stop_token &stop) {
                                rows.read(
                                    [&](const RowSet &page) {
                                        if (m_target.dialect == Dialect::Sqlite)
                                            refuseLongDecimals(page);
                                        sink(page);
                                    },
                                    stop);
                            }};
    // A decimal's type says all there is to check, and may just have been widened.
    QList<CatalogColumn> declared = m_target.declared;
    declared.removeIf([&stored](const CatalogColumn &column) {
        return stored.value(indexOf(stored, column.name)).type.kind() == Kind::Decimal;
    });
    fittedTo(stored, checked)
        .read(
            [&](const RowSet &page) {
                refuseRounding(page, declared);
                m_transaction.append(table, page, m_stop);
            },
            m_stop);
}

void TargetWriter::stage(const RowStream &rows) const
{
    if (m_target.isLocal()) {
        run("CREATE OR REPLACE TEMP TABLE " + quoteName(QString(importStage)) + " ("
            + columnDefinitions(m_columns) + ')');
        appendLocally({"temp", "main", importStage}, rows);
        return;
    }
    if (m_target.dialect == Dialect::TransactSql || m_target.dialect == Dialect::Unknown)
        throw Error(Tr::tr("Rowcall cannot update by key on this database. Import into a table of its own, "
                           "and merge with SQL."));
    // On MySQL a rollback leaves the table of a write that has failed.
    if (m_target.dialect == Dialect::MySql)
        run("DROP TEMPORARY TABLE IF EXISTS " + m_target.quoted(importStage));
    run("CREATE TEMPORARY TABLE " + m_target.quoted(importStage) + " AS SELECT " + nameList() + " FROM "
        + m_target.quotedTable() + " WHERE 1 = 0");
    appendOnServer({.table = importStage}, rows);
}

QString TargetWriter::stageName() const
{
    return m_target.names.quoted({m_target.isLocal() ? "temp" : "", importStage});
}

void TargetWriter::dropStage() const
{
    run((m_target.dialect == Dialect::MySql ? "DROP TEMPORARY TABLE " : "DROP TABLE ") + stageName());
}

QString TargetWriter::equalsOrBothNull() const
{
    return m_target.dialect == Dialect::MySql    ? " <=> "
           : m_target.dialect == Dialect::Sqlite ? " IS "
                                                 : " IS NOT DISTINCT FROM ";
}

void TargetWriter::updateFrom(const QString &relation, const QList<qsizetype> &keys,
                              const QSet<qsizetype> &keysWithNulls) const
{
    const bool isMySql = m_target.dialect == Dialect::MySql;
    QStringList matches;
    QStringList assignments;
    QStringList items;
    for (qsizetype column = 0; column < m_columns.size(); ++column) {
        const QString name = m_target.quoted(m_columns[column].name);
        items << "incoming." + name;
        // PostgreSQL joins quickly only on =.
        if (keys.contains(column))
            matches << "kept." + name + (keysWithNulls.contains(column) ? equalsOrBothNull() : " = ")
                           + items.last();
        else
            assignments << (isMySql ? "kept." : "") + name + " = " + items.last();
    }
    const QString kept = m_target.quotedTable() + " AS kept";
    const QString incoming = relation + " AS incoming";
    const QString match = matches.join(" AND ");
    if (!assignments.isEmpty())
        run(isMySql
                ? "UPDATE " + kept + " JOIN " + incoming + " ON " + match + " SET " + assignments.join(", ")
                : "UPDATE " + kept + " SET " + assignments.join(", ") + " FROM " + incoming + " WHERE "
                      + match);
    run("INSERT INTO " + m_target.quotedTable() + " (" + nameList() + ") SELECT " + items.join(", ")
        + " FROM " + incoming
        + (m_target.isLocal() ? " ANTI JOIN " + kept + " ON " + match
                              : " WHERE NOT EXISTS (SELECT 1 FROM " + kept + " WHERE " + match + ')'));
}

} // namespace rowcall
