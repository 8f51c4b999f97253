#include "model/job/row_selection.h"

#include "model/data/error.h"
#include "model/data/json.h"
#include "model/data/json_object.h"
#include "model/data/row_index.h"

#include <set>

namespace rowcall {

RowSet RowSelection::pick(const RowSet &lookupRows) const
{
    const SharedColumns shared(columns, namesOf(lookupRows.columns()));
    if (shared.left.isEmpty())
        throw Error(
            Tr::tr("%1 returns no column of the control table, so the selected rows cannot be told apart.")
                .arg(lookup));
    RowIndex index(lookupRows, shared.names);
    std::set<qsizetype> positions;
    for (const TextRow &row : rows)
        positions.insert(index.take(rowKey(row, shared.left)));
    positions.erase(-1);

    RowSet picked(lookupRows.columns());
    for (const qsizetype row : positions)
        picked.append(lookupRows.row(row));
    if (picked.rowCount() == 0)
        throw Error(Tr::tr("%1 returns none of the selected rows. Does its WHERE clause leave them out?")
                        .arg(lookup));
    return picked;
}

QString RowSelection::toJson() const
{
    Values lists;
    for (const TextRow &row : rows)
        lists.push_back(toTextList(row));
    return toText(Value::record({{"lookup", Value::text(lookup)},
                                 {"columns", toTextList({columns.begin(), columns.end()})},
                                 {"rows", Value::list(std::move(lists))}}));
}

RowSelection RowSelection::fromJson(const QString &json)
{
    const JsonObject object(parseJson(json.toUtf8()));
    RowSelection selection{object.text("lookup")};
    for (const CellText &column : fromTextList(object.value("columns")))
        selection.columns << column.value_or(QString());
    const Value rows = object.value("rows");
    for (const Value &row : rows.parts())
        selection.rows << fromTextList(row);
    return selection;
}

} // namespace rowcall
