#include "model/table/import/import_writer.h"

#include "model/data/error_codes.h"
#include "model/data/number.h"
#include "model/data/row_key.h"
#include "model/data/varchar.h"
#include "model/data/wording.h"
#include "model/table/fitted_rows.h"
#include "model/table/import/table_shaper.h"
#include "model/warehouse/new_table.h"
#include "model/warehouse/session_transaction.h"

namespace rowcall {

namespace {

constexpr auto importStage = "rowcall_import";

RowSet withTag(const RowSet &page, const Fields &columns, const Value &tag)
{
    RowSet tagged(columns);
    for (qsizetype row = 0; row < page.rowCount(); ++row) {
        Values cells = page.row(row);
        cells.push_back(tag);
        tagged.append(cells);
    }
    return tagged;
}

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

ImportWriter::ImportWriter(const ImportSource &source, const ImportTarget &target, Warehouse &warehouse,
                           Transaction &transaction, std::stop_token stop)
    : m_source(source)
    , m_target(target)
    , m_warehouse(warehouse)
    , m_transaction(transaction)
    , m_stop(std::move(stop))
    , m_columns(source.columns)
{
    if (source.problem)
        source.problem->raise();
    if (!target.fileColumn.isEmpty()) {
        if (columnMeantBy(target.fileColumn, source.columns) >= 0)
            throw Error(Tr::tr("The file has a column %1 of its own. Choose another one for its path.")
                            .arg(target.fileColumn));
        const Field tag = target.columns.value(columnMeantBy(target.fileColumn, target.columns),
                                               {target.fileColumn, Type(Kind::Text)});
        if (tag.type.kind() != Kind::Text)
            throw Error(
                Tr::tr("The column %1 cannot hold the file's path, as it is not text.").arg(tag.name));
        m_columns << tag;
    }
    if (isUpdate() && target.keys.isEmpty())
        throw Error(Tr::tr("Updating needs a key column."), Remedy::ChooseKey);
    for (const QString &key : isUpdate() ? target.keys : QStringList()) {
        m_keys << columnMeantBy(key, m_columns);
        if (m_keys.last() < 0)
            throw Error(Tr::tr("The file has no column %1.").arg(key) + didYouMean(key, namesOf(m_columns)));
    }
}

bool ImportWriter::scansDirectly() const
{
    return m_target.isLocal() && !isUpdate() && !m_staysStaged && !m_source.directScan().isEmpty();
}

void ImportWriter::write(qint64 rowCount)
{
    shapeTable();
    clearOldRows();
    if (!m_target.isLocal() && !isUpdate()) {
        appendOnServer(m_target.table, firstRows(rowCount));
        return;
    }
    if (const QString scan = scansDirectly() ? m_source.directScan() : QString(); !scan.isEmpty()) {
        insertFrom(m_target.fileColumn.isEmpty()
                       ? scan
                       : "SELECT *, " + quoteString(m_target.fileTag) + " FROM (" + scan + ')',
                   rowCount);
        return;
    }
    if (!m_staysStaged)
        stage(rowCount);
    const QString staged = m_target.isLocal()
                               ? QString("(FROM temp.%1 LIMIT %2)").arg(importStage).arg(rowCount)
                               : m_target.quoted(importStage);
    if (isUpdate())
        updateFrom(staged);
    else
        insertFrom("FROM " + staged, rowCount);
    if (!m_staysStaged)
        run((m_target.dialect == Dialect::MySql ? "DROP TEMPORARY TABLE " : "DROP TABLE ")
            + m_target.quoted(importStage));
}

void ImportWriter::stageForRepeats()
{
    stage(m_source.rowCount);
    m_staysStaged = true;
}

void ImportWriter::dropCreatedTable()
{
    if (!std::exchange(m_hasCreatedOutside, false))
        return;
    SessionTransaction outside(m_warehouse);
    m_target.run(outside, "DROP TABLE " + m_target.quotedTable(), {});
}

QString ImportWriter::nameList() const
{
    QStringList names;
    for (const Field &column : m_columns)
        names << m_target.quoted(column.name);
    return names.join(", ");
}

void ImportWriter::shapeTable()
{
    const TableShaper shaper(m_target, m_transaction, m_stop);
    if (!m_target.columns.isEmpty()) {
        shaper.adapt(m_columns, m_source.guessedColumns);
    } else if (changesTablesInTransactions(m_target.dialect)) {
        shaper.create(m_columns, m_source.guessedColumns);
    } else if (!m_hasCreatedOutside) {
        SessionTransaction outside(m_warehouse);
        TableShaper(m_target, outside, m_stop).create(m_columns, m_source.guessedColumns);
        m_hasCreatedOutside = true;
    }
}

void ImportWriter::clearOldRows() const
{
    const QString deletion = "DELETE FROM " + m_target.quotedTable();
    if (m_target.columns.isEmpty())
        return;
    if (m_target.mode == ImportMode::Replace) {
        run(deletion);
    } else if (!m_target.fileColumn.isEmpty()) {
        // MySQL would take A.csv for a.csv.
        const QString where = " WHERE " + m_target.quoted(m_columns.last().name)
                              + (m_target.dialect == Dialect::MySql ? " = BINARY " : " = ");
        if (m_target.isLocal())
            run(deletion + where + quoteString(m_target.fileTag));
        else
            run(deletion + where + ":file", {{"file", asVarchar(Value::text(m_target.fileTag))}});
    }
}

RowStream ImportWriter::firstRows(qint64 count) const
{
    return {m_columns, [this, count](const RowSink &sink, const std::stop_token &stop) {
                const Value tag = Value::text(m_target.fileTag);
                m_source.read(
                    count,
                    [&](const RowSet &page) {
                        sink(m_target.fileColumn.isEmpty() ? page : withTag(page, m_columns, tag));
                    },
                    stop);
            }};
}

void ImportWriter::appendOnServer(const TableName &table, const RowStream &rows) const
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

void ImportWriter::stage(qint64 rowCount)
{
    QSet<QByteArray> keys;
    const auto checkKeys = [&](const RowSet &page) {
        for (qsizetype row = 0; isUpdate() && row < page.rowCount(); ++row) {
            const TextRow cells = toTextRow(page.row(row));
            const qsizetype before = keys.size();
            keys.insert(rowKey(cells, m_keys));
            if (keys.size() == before)
                throw Error(Tr::tr("This has the same key as an earlier row."))
                    .within(m_source.placeOf(before));
            for (const qsizetype key : std::as_const(m_keys)) {
                if (!cells[key])
                    m_keysWithNulls.insert(key);
            }
        }
    };
    const RowStream rows{m_columns, [&](const RowSink &sink, const std::stop_token &stop) {
                             firstRows(rowCount).read(
                                 [&](const RowSet &page) {
                                     checkKeys(page);
                                     sink(page);
                                 },
                                 stop);
                         }};
    if (m_target.isLocal()) {
        run("CREATE OR REPLACE TEMP TABLE " + quoteName(QString(importStage)) + " ("
            + columnDefinitions(m_columns) + ')');
        rows.read(
            [this](const RowSet &page) { m_transaction.append({"temp", "main", importStage}, page, m_stop); },
            m_stop);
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

void ImportWriter::insertFrom(const QString &query, qint64 rowCount) const
{
    if (run("INSERT INTO " + m_target.quotedTable() + " (" + nameList() + ") " + query).changedRows
        != rowCount)
        throw Error(Tr::tr("The file changed while it was read."));
}

void ImportWriter::updateFrom(const QString &relation) const
{
    const bool isMySql = m_target.dialect == Dialect::MySql;
    const QString equalsOrBothNull = isMySql                               ? " <=> "
                                     : m_target.dialect == Dialect::Sqlite ? " IS "
                                                                           : " IS NOT DISTINCT FROM ";
    QStringList matches;
    QStringList assignments;
    QStringList items;
    for (qsizetype column = 0; column < m_columns.size(); ++column) {
        const QString name = m_target.quoted(m_columns[column].name);
        items << "incoming." + name;
        // PostgreSQL joins quickly only on =.
        if (m_keys.contains(column))
            matches << "kept." + name + (m_keysWithNulls.contains(column) ? equalsOrBothNull : " = ")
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
