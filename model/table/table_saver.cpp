#include "model/table/table_saver.h"

#include "model/data/wording.h"
#include "model/job/row_selection.h"
#include "model/table/save_plan.h"

#include <QSet>

#include <numeric>

namespace rowcall {
namespace {

constexpr qsizetype rowsPerInsert = 50'000;

void forEachRow(Session &session, const QString &sql, const Bindings &bindings,
                const std::function<void(const Values &)> &visit)
{
    for (SqlResult page = session.execute(Script(sql), bindings, rowsPerInsert, {});;
         page = session.fetchMore(rowsPerInsert, {})) {
        for (qsizetype row = 0; row < page.rows.rowCount(); ++row)
            visit(page.rows.row(row));
        if (!page.hasMore)
            return;
    }
}

Bindings idList(const QList<qint64> &ids)
{
    Values values;
    for (const qint64 id : ids)
        values.push_back(Value::integer(id));
    return {{"ids", Value::fromParts(Type::list(Type(Kind::Integer, 64)), std::move(values))}};
}

QString describeRow(const TextRow &row)
{
    QStringList cells;
    for (const CellText &cell : row)
        cells << cell.value_or("NULL");
    return abridged(cells.join(", "), 80);
}

/// Where the edited rows are now.
struct Whereabouts
{
    QMap<qint64, EditedRow> found;   ///< By their present id.
    QMap<qint64, EditedRow> lost;    ///< By their old id.
    QHash<qint64, TextRow> usurpers; ///< What stands at the ids of the lost.
};

Whereabouts locateRows(Session &session, const TableName &table, const TableEdits &edits)
{
    const Fields columns = session.query("FROM " + table.quoted() + " LIMIT 0").rows.columns();
    if (columns != edits.storedColumns())
        throw Error(Tr::tr("The table's columns were changed elsewhere. Copy what you need of your edits, "
                           "then discard them."));

    Whereabouts rows{.lost = edits.changed};
    const QString select = "SELECT *, rowid FROM " + table.quoted();
    const auto split = [](const Values &cells) {
        return std::pair(qint64(cells.back().count()), toTextRow(cells).first(qsizetype(cells.size()) - 1));
    };
    if (rows.lost.isEmpty())
        return rows;
    forEachRow(session, select + " WHERE rowid IN (SELECT unnest(:ids))", idList(rows.lost.keys()),
               [&](const Values &cells) {
                   const auto [id, text] = split(cells);
                   if (rows.lost[id].original == text)
                       rows.found.insert(id, rows.lost.take(id));
                   else
                       rows.usurpers.insert(id, text);
               });
    if (rows.lost.isEmpty())
        return rows;

    // A row's id changes when DuckDB compacts the table or rewrites the row, so the rest are sought by value.
    QList<qsizetype> everyColumn(columns.size());
    std::iota(everyColumn.begin(), everyColumn.end(), 0);
    QMultiHash<QByteArray, qint64> sought;
    for (const auto [id, row] : rows.lost.asKeyValueRange())
        sought.insert(rowKey(row.original, everyColumn), id);
    forEachRow(session, select, {}, [&](const Values &cells) {
        const auto [id, text] = split(cells);
        const QByteArray key = rowKey(text, everyColumn);
        if (sought.contains(key) && !rows.found.contains(id))
            rows.found.insert(id, rows.lost.take(sought.take(key)));
    });
    return rows;
}

/// Throws unless every value that stays in a retyped column means the same in its new type.
void checkRetyping(Session &session, const TableName &table, const TableEdits &edits, int index)
{
    const EditedColumn &column = edits.columns[index];
    QList<qint64> replaced;
    for (const auto [id, row] : edits.changed.asKeyValueRange()) {
        if (row.deleted || row.cells.contains(index))
            replaced << id;
    }
    const QString sql = QString("SELECT DISTINCT %1, TRY_CAST(%1 AS %2) FROM %3 WHERE %1 IS NOT NULL AND "
                                "rowid NOT IN (SELECT unnest(:ids))")
                            .arg(quoteName(column.stored.name), column.type.sqlName(), table.quoted());
    forEachRow(session, sql, idList(replaced), [&column](const Values &cells) {
        const QString text = toText(cells[0]);
        if (column.type.kind() != Kind::Text && parseValue(text, column.type) != cells[1])
            throw Error(
                Tr::tr("“%1” would not keep its value as %2.").arg(abridged(text, 60), column.type.label()));
    });
}

} // namespace

void saveTable(Warehouse &warehouse, const TableName &table, const TableEdits &edits)
{
    // If anything is thrown, closing the session rolls back.
    const std::unique_ptr<Session> session = warehouse.openSession();
    session->query("BEGIN");
    const Whereabouts rows = locateRows(*session, table, edits);
    if (!rows.lost.isEmpty()) {
        throw RowConflict(counted(rows.lost.size(),
                                  Tr::tr("%1 row that you edited was changed or deleted elsewhere"),
                                  Tr::tr("%1 rows that you edited were changed or deleted elsewhere"))
                          + " (" + describeRow(rows.lost.first().original) + ").");
    }
    TableEdits located = edits;
    located.changed = rows.found;
    for (int index = 0; index < located.columns.size(); ++index) {
        const EditedColumn &column = located.columns[index];
        try {
            if (!column.isNew() && !column.dropped && column.type != column.stored.type)
                checkRetyping(*session, table, located, index);
        } catch (const Error &error) {
            throw error.within(Tr::tr("Column %1").arg(column.name));
        }
    }
    for (const SaveStep &step : planSave(table, located))
        session->query(step.sql, step.bindings);
    session->query("COMMIT");
}

TableEdits rebased(Warehouse &warehouse, const TableName &table, const TableEdits &edits)
{
    const Whereabouts rows = locateRows(*warehouse.openSession(), table, edits);
    TableEdits result = edits;
    result.changed = rows.found;
    for (const auto [id, row] : rows.lost.asKeyValueRange()) {
        if (rows.usurpers.contains(id) && !result.changed.contains(id)) {
            result.changed.insert(id, {rows.usurpers[id], row.cells, row.deleted});
        } else if (!row.deleted) {
            EditedCells &cells = result.added.emplace_back();
            for (int column = 0; column < edits.columns.size(); ++column)
                cells.insert(column, edits.cellOf(row, column));
        }
    }
    return result;
}

void createTable(Session &session, const TableName &table, const Fields &columns)
{
    QStringList definitions;
    for (const Field &column : columns)
        definitions << quoteName(column.name) + ' ' + column.type.sqlName();
    session.query("CREATE SCHEMA IF NOT EXISTS " + quoteName(QStringList{table.catalog, table.schema})
                  + "; CREATE TABLE " + table.quoted() + " (" + definitions.join(", ") + ')');
}

} // namespace rowcall
