#include "model/table/local/local_table_saver.h"

#include "model/data/wording.h"
#include "model/table/local/local_save_plan.h"

namespace rowcall {
namespace {

constexpr qsizetype rowsPerScanPage = 50'000;

void forEachRow(Session &session, const QString &sql, const Bindings &bindings,
                const std::function<void(const Values &)> &visit)
{
    session.forEachPage(session.execute(Script(sql), bindings, rowsPerScanPage, {}), rowsPerScanPage, {},
                        [&visit](const RowSet &rows) {
                            for (qsizetype row = 0; row < rows.rowCount(); ++row)
                                visit(rows.row(row));
                        });
}

Bindings idList(const QList<qint64> &ids)
{
    Values values;
    for (const qint64 id : ids)
        values.push_back(Value::integer(id));
    return {{"ids", Value::fromParts(Type::list(Type(Kind::Integer, 64)), std::move(values))}};
}

RowLocations locateRows(Session &session, const TableName &table, const TableEdits &edits)
{
    const Fields columns = session.columnsOf(table.quoted());
    if (columns != edits.storedColumns())
        throw columnsChangedElsewhere();

    RowLocations rows{.lost = edits.changed};
    const QString select = "SELECT *, rowid FROM " + table.quoted();
    const auto split = [](const Values &cells) {
        return std::pair(qint64(cells.back().count()), toTextRow(cells).first(qsizetype(cells.size()) - 1));
    };
    if (rows.lost.isEmpty())
        return rows;
    forEachRow(session, select + " WHERE rowid IN (SELECT unnest(:ids))", idList(rows.lost.keys()),
               [&](const Values &cells) {
                   const auto [id, text] = split(cells);
                   rows.compare(id, text);
               });

    // A row's id changes when DuckDB compacts the table or rewrites the row, so the rest are sought by value.
    rows.seekByValue([&](const RowLocations::Visitor &visit) {
        forEachRow(session, select, {}, [&](const Values &cells) { std::apply(visit, split(cells)); });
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

void applyEdits(Session &session, const TableName &table, const TableEdits &edits)
{
    // A checkpoint can renumber rows even inside a transaction, until that has begun to write.
    session.query("DELETE FROM " + table.quoted() + " WHERE false");
    const RowLocations rows = locateRows(session, table, edits);
    rows.refuseLost();
    TableEdits located = edits;
    located.changed = rows.found;
    for (int index = 0; index < located.columns.size(); ++index) {
        const EditedColumn &column = located.columns[index];
        try {
            if (!column.isNew() && !column.dropped && column.type != column.stored.type)
                checkRetyping(session, table, located, index);
        } catch (const Error &error) {
            error.raiseWithin(Tr::tr("Column %1").arg(column.name));
        }
    }
    for (const SaveStep &step : planLocalSave(table, located))
        session.query(step.sql, step.bindings);
}

} // namespace

RowLocations locateLocalRows(Warehouse &warehouse, const TableName &table, const TableEdits &edits)
{
    return locateRows(*warehouse.openSession(), table, edits);
}

void saveLocalTable(Warehouse &warehouse, const TableName &table, const TableEdits &edits,
                    const std::stop_token &stop)
{
    const std::unique_ptr<Session> session = warehouse.openSession();
    session->transact([&] { applyEdits(*session, table, edits); }, stop);
}

} // namespace rowcall
