#include "model/table/table_edits.h"

#include "model/data/error.h"
#include "model/data/json.h"
#include "model/data/type_json.h"

namespace rowcall {
namespace {

Value cellsToJson(const EditedCells &cells)
{
    NamedValues members;
    for (const auto [column, text] : cells.asKeyValueRange())
        members.emplace_back(QString::number(column), text ? Value::text(*text) : Value());
    return Value::record(std::move(members));
}

EditedCells cellsFromJson(const JsonObject &json)
{
    EditedCells cells;
    for (const auto &[column, value] : json.members())
        cells.insert(column.toInt(), toCellText(value));
    return cells;
}

} // namespace

TableEdits TableEdits::none(const Fields &columns)
{
    TableEdits edits;
    for (const Field &column : columns)
        edits.columns.append({column.name, column.type, column});
    return edits;
}

Fields TableEdits::storedColumns() const
{
    Fields fields;
    for (const EditedColumn &column : columns) {
        if (!column.isNew())
            fields << column.stored;
    }
    return fields;
}

qsizetype TableEdits::changeCount() const
{
    qsizetype count = added.size();
    for (const EditedColumn &column : columns)
        count += column.isChanged() && !(column.isNew() && column.dropped) ? 1 : 0;
    for (const EditedRow &row : changed)
        count += row.deleted ? 1 : row.cells.size();
    return count;
}

bool TableEdits::isEmpty() const
{
    return changed.isEmpty() && changeCount() == 0;
}

CellText TableEdits::cellOf(const EditedRow &row, int column) const
{
    return row.cells.value(column,
                           columns[column].isNew() ? columns[column].fill : row.original.value(column));
}

void TableEdits::setCell(qint64 rowId, const TextRow &original, int column, const CellText &text)
{
    EditedRow &row = changed[rowId];
    if (row.original.isEmpty())
        row.original = original;
    row.cells.remove(column);
    if (cellOf(row, column) != text)
        row.cells.insert(column, text);
    if (row.cells.isEmpty() && !row.deleted)
        changed.remove(rowId);
}

void TableEdits::setDeleted(qint64 rowId, const TextRow &original, bool deleted)
{
    EditedRow &row = changed[rowId];
    if (row.original.isEmpty())
        row.original = original;
    row.deleted = deleted;
    if (row.cells.isEmpty() && !deleted)
        changed.remove(rowId);
}

QString TableEdits::nameObjection(const QString &name, int column) const
{
    if (name.trimmed().isEmpty())
        return Tr::tr("A column needs a name.");
    if (name.compare("rowid", Qt::CaseInsensitive) == 0)
        return Tr::tr("The name rowid is DuckDB's own.");
    for (int other = 0; other < columns.size(); ++other) {
        if (other != column && !columns[other].dropped
            && columns[other].name.compare(name, Qt::CaseInsensitive) == 0)
            return Tr::tr("There is a column called %1 already.").arg(columns[other].name);
    }
    return {};
}

void TableEdits::addColumn(const QString &name, const Type &type, const CellText &fill)
{
    for (EditedCells &row : added) {
        if (fill)
            row.insert(int(columns.size()), fill);
    }
    columns.append({.name = name, .type = type, .fill = fill});
}

QString TableEdits::toJson() const
{
    QList<JsonObject> columnList;
    for (const EditedColumn &column : columns) {
        JsonObject &json = columnList.emplace_back(fieldsToJson({{column.name, column.type}, column.stored}));
        json.set("dropped", Value::boolean(column.dropped));
        json.set("fill", column.fill ? Value::text(*column.fill) : Value());
    }
    Values changedList;
    for (const auto [id, row] : changed.asKeyValueRange()) {
        changedList.push_back(Value::record({{"id", Value::integer(id)},
                                             {"original", toTextList(row.original)},
                                             {"cells", cellsToJson(row.cells)},
                                             {"deleted", Value::boolean(row.deleted)}}));
    }
    Values addedList;
    for (const EditedCells &row : added)
        addedList.push_back(cellsToJson(row));

    JsonObject json;
    json.setObjects("columns", columnList);
    json.set("changed", Value::list(std::move(changedList)));
    json.set("added", Value::list(std::move(addedList)));
    return toText(json.toValue());
}

TableEdits TableEdits::fromJson(const QString &json)
{
    const JsonObject object(parseJson(json.toUtf8()));
    TableEdits edits;
    for (const JsonObject &column : object.objects("columns")) {
        const Fields fields = fieldsFromJson(column);
        edits.columns.append({fields.value(0).name, fields.value(0).type, fields.value(1),
                              column.boolean("dropped"), toCellText(column.value("fill"))});
    }
    for (const JsonObject &row : object.objects("changed")) {
        edits.changed.insert(row.integer("id"), {fromTextList(row.value("original")),
                                                 cellsFromJson(row.object("cells")), row.boolean("deleted")});
    }
    for (const JsonObject &row : object.objects("added"))
        edits.added << cellsFromJson(row);
    return edits;
}

QList<Field> choosableTypes()
{
    return {{Tr::tr("Text"), Type(Kind::Text)},
            {Tr::tr("Whole number"), Type(Kind::Integer, 64)},
            {Tr::tr("Decimal, 2 places"), Type(Kind::Decimal, 18, 2)},
            {Tr::tr("Decimal, 6 places"), Type(Kind::Decimal, 24, 6)},
            {Tr::tr("Floating-point number"), Type(Kind::Real, 64)},
            {Tr::tr("Yes or no (boolean)"), Type(Kind::Boolean)},
            {Tr::tr("Date"), Type(Kind::Date)},
            {Tr::tr("Time"), Type(Kind::Time)},
            {Tr::tr("Date and time"), Type(Kind::Timestamp)},
            {Tr::tr("Date and time with zone"), Type(Kind::TimestampTz)}};
}

} // namespace rowcall
