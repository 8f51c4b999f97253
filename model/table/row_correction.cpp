#include "model/table/row_correction.h"

#include "model/data/row_key.h"
#include "model/data/value_text.h"

namespace rowcall {

bool correctRow(Warehouse &warehouse, const TableName &table, const RowSet &before, const RowSet &after)
{
    const std::unique_ptr<Session> session = warehouse.openSession();
    const Fields stored = session->columnsOf(table.quoted());
    const SharedColumns shared(namesOf(before.columns()), namesOf(stored));
    const TextRow oldTexts = toTextRow(before.row(0));
    const TextRow newTexts = toTextRow(after.row(0));
    Bindings values;
    const auto markerFor = [&values](const CellText &text, const Type &type) {
        values.emplace_back('v' + QString::number(values.size()),
                            text ? parseValue(*text, type) : Value::null(type));
        return ':' + values.back().first;
    };
    QStringList matches;
    QStringList assignments;
    for (qsizetype column = 0; column < oldTexts.size(); ++column) {
        const bool changes = oldTexts[column] != newTexts[column];
        const qsizetype place = shared.left.indexOf(column);
        if (place < 0 && changes)
            throw Error(Tr::tr("%1 has no column %2.").arg(table.brief(), before.columns().at(column).name));
        if (place < 0)
            continue;
        const Field &field = stored.at(shared.right[place]);
        matches << quoteName(field.name) + " IS NOT DISTINCT FROM " + markerFor(oldTexts[column], field.type);
        if (changes)
            assignments << quoteName(field.name) + " = " + markerFor(newTexts[column], field.type);
    }
    if (matches.isEmpty())
        return false;

    // Of rows that are equal throughout, any one will do.
    const QString source = "FROM " + table.quoted() + " WHERE " + matches.join(" AND ");
    qsizetype candidates = 0;
    const auto correct = [&] {
        candidates = session->query("SELECT DISTINCT * " + source + " LIMIT 2", values).rows.rowCount();
        if (candidates > 1)
            throw Error(
                Tr::tr("Several different rows of %1 have this iteration's values.").arg(table.brief()));
        if (candidates == 1 && !assignments.isEmpty())
            session->query("UPDATE " + table.quoted() + " SET " + assignments.join(", ")
                               + " WHERE rowid = (SELECT min(rowid) " + source + ')',
                           values);
    };
    session->transact(correct, {});
    return candidates == 1;
}

} // namespace rowcall
