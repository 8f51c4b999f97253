#include "model/warehouse/odbc/odbc_catalog.h"

#include "model/data/value_text.h"

#include <QHash>

namespace rowcall {
namespace {

/// The first `width` columns of what a catalog function returns.
QList<QStringList> listing(SQLHDBC connection, qsizetype width,
                           const std::function<SQLRETURN(SQLHSTMT)> &function, const std::stop_token &stop)
{
    OdbcStatement statement(connection);
    statement.call(function, stop);
    const RowSet rows = statement.read({Fields(width, {{}, Type(Kind::Text)})}, allRows, stop).rows;
    QList<QStringList> lines(rows.rowCount());
    for (qsizetype row = 0; row < rows.rowCount(); ++row) {
        for (const Value &cell : rows.row(row))
            lines[row] << toCellText(cell).value_or(QString());
    }
    return lines;
}

SQLWCHAR *unlessEmpty(const QString &text)
{
    return text.isEmpty() ? nullptr : odbcText(text);
}

QStringList primaryKeyOf(SQLHDBC connection, const TableName &table, const std::stop_token &stop)
{
    const auto ask = [&table](SQLHSTMT handle) {
        return SQLPrimaryKeysW(handle, unlessEmpty(table.catalog), SQL_NTS, unlessEmpty(table.schema),
                               SQL_NTS, odbcText(table.table), SQL_NTS);
    };
    QStringList key;
    try {
        for (const QStringList &line : listing(connection, 4, ask, stop))
            key << line[3];
    } catch (const ServerError &error) {
        // These two say that the driver knows no keys.
        if (error.state() != "IM001" && error.state() != "HYC00")
            throw;
    }
    return key;
}

/// From a line of SQLColumns: with the places that a number, or a time's seconds, can have.
QString typeNameIn(const QStringList &line)
{
    const OdbcColumn column{.sqlType = line[4].toShort()};
    const QString &name = line[5];
    const QString &places = line[8];
    if (places.isEmpty())
        return name;
    if (column.type().kind() == Kind::Mixed)
        return QString("%1(%2,%3)").arg(name, line[6], places);
    return column.hasSeconds() ? name + '(' + places + ')' : name;
}

} // namespace

QList<CatalogEntry> readOdbcTables(SQLHDBC connection, const QString &catalog, const QString &table,
                                   const std::stop_token &stop, const QString &schema)
{
    // In a pattern, _ stands for any character, so it may find more than is asked for.
    const QString pattern = table.isEmpty() ? "%" : QString(table).replace('\\', '_');
    const QString kinds = "TABLE,VIEW";
    QList<CatalogEntry> entries;
    QHash<QStringList, qsizetype> places;
    const auto askTables = [&](SQLHSTMT handle) {
        return SQLTablesW(handle, unlessEmpty(catalog), SQL_NTS, unlessEmpty(schema), SQL_NTS,
                          odbcText(pattern), SQL_NTS, odbcText(kinds), SQL_NTS);
    };
    for (const QStringList &line : listing(connection, 5, askTables, stop)) {
        if (!catalog.isEmpty() && line[0] != catalog)
            continue;
        places.insert(line.mid(1, 2), entries.size());
        entries.append(
            {.name = {line[0], line[1], line[2]}, .isView = line[3].contains("VIEW"), .comment = line[4]});
        if (!table.isEmpty())
            entries.last().key = primaryKeyOf(connection, entries.last().name, stop);
    }
    const QString everySchema = entries.value(0).name.schema.isEmpty() ? "" : "%";
    const auto askColumns = [&](SQLHSTMT handle) {
        return SQLColumnsW(handle, unlessEmpty(catalog), SQL_NTS, unlessEmpty(everySchema), SQL_NTS,
                           odbcText(pattern), SQL_NTS, nullptr, 0);
    };
    for (const QStringList &line : listing(connection, 9, askColumns, stop)) {
        if (places.contains(line.mid(1, 2)))
            entries[places[line.mid(1, 2)]].columns.append({line[3], typeNameIn(line)});
    }
    return entries;
}

} // namespace rowcall
