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
    const RowSet rows = statement.read(Fields(width, {{}, Type(Kind::Text)}), allRows, stop).rows;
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

} // namespace

QList<CatalogEntry> readOdbcTables(SQLHDBC connection, const QString &table, const std::stop_token &stop)
{
    // In a pattern, _ stands for any character, so it may find more than is asked for.
    const QString pattern = table.isEmpty() ? "%" : QString(table).replace('\\', '_');
    const QString kinds = "TABLE,VIEW";
    QList<CatalogEntry> entries;
    QHash<QStringList, qsizetype> places;
    const auto askTables = [&](SQLHSTMT handle) {
        return SQLTablesW(handle, nullptr, 0, nullptr, 0, odbcText(pattern), SQL_NTS, odbcText(kinds),
                          SQL_NTS);
    };
    for (const QStringList &line : listing(connection, 5, askTables, stop)) {
        places.insert(line.mid(1, 2), entries.size());
        entries.append(
            {.name = {line[0], line[1], line[2]}, .isView = line[3].contains("VIEW"), .comment = line[4]});
        if (!table.isEmpty())
            entries.last().key = primaryKeyOf(connection, entries.last().name, stop);
    }
    const QString everySchema = entries.value(0).name.schema.isEmpty() ? "" : "%";
    const auto askColumns = [&](SQLHSTMT handle) {
        return SQLColumnsW(handle, nullptr, 0, unlessEmpty(everySchema), SQL_NTS, odbcText(pattern), SQL_NTS,
                           nullptr, 0);
    };
    for (const QStringList &line : listing(connection, 9, askColumns, stop)) {
        const bool hasScale =
            (line[4].toInt() == SQL_NUMERIC || line[4].toInt() == SQL_DECIMAL) && !line[8].isEmpty();
        if (places.contains(line.mid(1, 2)))
            entries[places[line.mid(1, 2)]].columns.append(
                {line[3], hasScale ? QString("%1(%2,%3)").arg(line[5], line[6], line[8]) : line[5]});
    }
    return entries;
}

} // namespace rowcall
