#include "model/warehouse/server/bulk_insert.h"

namespace rowcall {
namespace {

/// SQL Server takes 1,000 rows and 2,100 parameters at most.
constexpr qsizetype valuesPerInsert = 1000;
/// A page has to fit into one message, of which MariaDB takes 16 MB by default.
constexpr qsizetype bytesPerInsert = 1 << 20;

qsizetype sizeOfCells(const Values &cells)
{
    qsizetype size = 0;
    for (const Value &cell : cells) {
        if (!cell.isNull() && (cell.kind() == Kind::Text || cell.kind() == Kind::Blob))
            size += cell.bytes().size();
    }
    return size;
}

/// Spark's parser is slow on thousands of markers, so the rows are one value, which travels as JSON.
ServerStatement sparkInsertOf(const QString &insert, const RowSet &rows)
{
    Fields columns;
    QStringList items;
    for (const Field &column : rows.columns()) {
        const QString name = 'c' + QString::number(columns.size());
        const bool isBlob = column.type.kind() == Kind::Blob;
        columns.append({name, isBlob ? Type(Kind::Text) : column.type});
        items << (isBlob ? "unhex(" + name + ')' : name);
    }
    RowSet sent(columns);
    for (qsizetype row = 0; row < rows.rowCount(); ++row) {
        Values cells = rows.row(row);
        for (Value &cell : cells) {
            if (cell.kind() == Kind::Blob && !cell.isNull())
                cell = Value::fromBytes(Type(Kind::Text), cell.bytes().toHex());
        }
        sent.append(cells);
    }
    const Script script(insert + "SELECT " + items.join(", ") + " FROM inline(:rows)", Dialect::Spark);
    return {script.statements().first(), {sent.toList()}};
}

} // namespace

void insertRows(ServerSession &session, const TableName &table, const RowSet &rows,
                const std::stop_token &stop)
{
    ServerConnection &server = session.connection(stop);
    if (stop.stop_requested())
        throw statementStopped();
    const NameStyle style = server.traits().names;
    QStringList names;
    for (const Field &column : rows.columns())
        names << style.quoted({column.name});
    const QString insert = "INSERT INTO " + style.quoted(table.parts()) + " (" + names.join(", ") + ") ";
    const bool isSpark = !server.sparkUrl().isEmpty();
    if (isSpark && rows.rowCount() > 0) {
        server.start(sparkInsertOf(insert, rows), {}, stop);
        return;
    }
    const QString tuple = '(' + QStringList(names.size(), ":v").join(", ") + ')';

    // The values have their columns' types already, so they need no marker rules.
    for (qsizetype next = 0; next < rows.rowCount();) {
        Values values;
        qsizetype bytes = 0;
        const qsizetype first = next;
        do {
            const Values cells = rows.row(next++);
            bytes += sizeOfCells(cells);
            values.insert(values.end(), cells.begin(), cells.end());
        } while (next < rows.rowCount() && std::ssize(values) + names.size() <= valuesPerInsert
                 && bytes < bytesPerInsert);
        const Script script(insert + "VALUES " + QStringList(next - first, tuple).join(", "),
                            Dialect::Standard);
        server.start({script.statements().first(), values}, {}, stop);
    }
}

} // namespace rowcall
