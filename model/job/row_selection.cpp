#include "model/job/row_selection.h"

#include "model/data/error.h"
#include "model/data/json.h"
#include "model/data/json_object.h"
#include "model/data/row_key.h"

#include <QHash>

namespace rowcall {

RowSet RowSelection::pick(const RowSet &lookupRows) const
{
    const SharedColumns shared(columns, namesOf(lookupRows.columns()));
    if (shared.left.isEmpty())
        throw Error(
            Tr::tr("%1 returns no column of the control table, so the selected rows cannot be told apart.")
                .arg(lookup));
    QHash<QByteArray, int> wanted;
    for (const TextRow &row : rows)
        ++wanted[rowKey(row, shared.left)];

    RowSet picked(lookupRows.columns());
    for (qsizetype row = 0; row < lookupRows.rowCount(); ++row) {
        const Values cells = lookupRows.row(row);
        const auto found = wanted.find(rowKey(toTextRow(cells), shared.right));
        if (found != wanted.end() && (*found)-- > 0)
            picked.append(cells);
    }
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
