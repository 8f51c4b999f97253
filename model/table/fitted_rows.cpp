#include "model/table/fitted_rows.h"

#include "model/data/number.h"
#include "model/data/value_text.h"
#include "model/data/wording.h"

#include <QRegularExpression>

namespace rowcall {
namespace {

/// A name in another letter case will do, if none has the same.
Field storedColumnCalled(const QString &name, const Fields &stored)
{
    for (const Qt::CaseSensitivity letters : {Qt::CaseSensitive, Qt::CaseInsensitive}) {
        for (const Field &column : stored) {
            if (column.name.compare(name, letters) == 0)
                return column;
        }
    }
    throw Error(Tr::tr("The table has no column %1.").arg(name) + didYouMean(name, namesOf(stored)));
}

Value fittedCell(const Value &cell, const Field &column)
{
    if (cell.isNull() || cell.type() == column.type)
        return cell;
    try {
        // On a server, Mixed is a number of any scale.
        if (column.type.kind() != Kind::Mixed)
            return parseValue(toText(cell), column.type);
        if (const std::optional<Value> number = parseExactNumber(toUtf8Text(cell)))
            return *number;
        throw misfitError(toText(cell), Type(Kind::Decimal));
    } catch (const Error &error) {
        error.raiseWithin(Tr::tr("Column %1").arg(column.name));
    }
}

RowSet fittedPage(const RowSet &page, const Fields &columns)
{
    if (page.columns() == columns)
        return page;
    RowSet fitted(columns);
    for (qsizetype row = 0; row < page.rowCount(); ++row) {
        Values cells = page.row(row);
        for (qsizetype column = 0; Value & cell : cells)
            cell = fittedCell(cell, columns[column++]);
        fitted.append(cells);
    }
    return fitted;
}

} // namespace

RowStream fittedTo(const Fields &stored, const RowStream &rows)
{
    Fields columns;
    for (const Field &given : rows.columns) {
        const Field column = storedColumnCalled(given.name, stored);
        if (columns.contains(column))
            throw Error(Tr::tr("The rows have the column %1 twice.").arg(column.name));
        columns << column;
    }
    return {columns, [columns, read = rows.read](const RowSink &sink, const std::stop_token &stop) {
                read([&](const RowSet &page) { sink(fittedPage(page, columns)); }, stop);
            }};
}

void refuseRounding(const Value &value, const CatalogColumn &column)
{
    constexpr int secondPlaces = 6;
    const bool hasSeconds = value.kind() == Kind::Time || value.type().isTimestamp();
    if (value.isNull() || (!hasSeconds && value.kind() != Kind::Decimal))
        return;
    static const QRegularExpression declared(R"([(,](\d+)\))");
    const QRegularExpressionMatch match = declared.match(column.typeName);
    const int places = hasSeconds ? secondPlaces : value.type().scale();
    const int kept = match.hasMatch() ? match.captured(1).toInt() : places;
    if (kept < places && value.count() % powerOfTen(places - kept) != 0)
        throw Error(Tr::tr("Column %1: “%2” does not fit the type %3.")
                        .arg(column.name, toText(value), column.typeName));
}

void refuseRounding(const RowSet &rows, const QList<CatalogColumn> &declared)
{
    for (qsizetype column = 0; column < rows.columns().size(); ++column) {
        const auto stored = std::ranges::find(declared, rows.columns()[column].name, &CatalogColumn::name);
        if (stored == declared.end() || !stored->typeName.contains('('))
            continue;
        for (qsizetype row = 0; row < rows.rowCount(); ++row)
            refuseRounding(rows.cell(row, column), *stored);
    }
}

} // namespace rowcall
