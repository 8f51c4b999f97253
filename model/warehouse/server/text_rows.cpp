#include "model/warehouse/server/text_rows.h"

#include "model/data/number.h"
#include "model/data/value_text.h"
#include "model/data/wording.h"

namespace rowcall {
namespace {

std::optional<Type> decimalFor(const RowSet &rows, qsizetype column)
{
    // Room to spare gives the iterations of a loop the same type.
    constexpr int usualWholeDigits = 18;
    int scale = 0;
    int wholeDigits = 0;
    for (qsizetype row = 0; row < rows.rowCount(); ++row) {
        const Value cell = rows.cell(row, column);
        if (cell.isNull())
            continue;
        if (!cell.type().isExactNumber())
            return std::nullopt;
        scale = std::max(scale, cell.type().scale());
        const Int128 whole = cell.count() / powerOfTen(cell.type().scale());
        wholeDigits = std::max(wholeDigits,
                               whole == 0 ? 0 : int(exactNumberText(whole, 0).size()) - (whole < 0 ? 1 : 0));
    }
    if (wholeDigits + scale > Type::maxDigits)
        return std::nullopt;
    return Type(Kind::Decimal, std::min(std::max(wholeDigits, usualWholeDigits) + scale, Type::maxDigits),
                scale);
}

RowSet rowsInTypes(const RowSet &rows, const Fields &columns)
{
    RowSet retyped(columns);
    for (qsizetype row = 0; row < rows.rowCount(); ++row) {
        Values cells = rows.row(row);
        for (qsizetype column = 0; Value & cell : cells) {
            const Type &type = columns[column++].type;
            cell = type.isExactNumber() && !cell.isNull() ? *fitNumber(cell, type) : converted(cell, type);
        }
        retyped.append(cells);
    }
    return retyped;
}

} // namespace

TextRows::TextRows(const Fields &columns, Parser parse)
    : m_parse(parse)
{
    Fields named;
    for (const Field &column : columns)
        named.append(
            {uniqueName(column.name.isEmpty() ? "column" : column.name, namesOf(named)), column.type});
    m_rows = RowSet(named);
}

void TextRows::add(QByteArrayView text)
{
    const auto column = qsizetype(m_cells.size());
    std::optional<Value> cell = text.isNull() ? Value() : m_parse(text, m_rows.columns().at(column).type);
    if (!cell) {
        turnToText(column);
        cell = Value::text(QString::fromUtf8(text));
    }
    m_cells.push_back(std::move(*cell));
    if (column + 1 == m_rows.columns().size()) {
        m_rows.append(m_cells);
        m_cells.clear();
        checkOutputLimits(m_rows);
    }
}

void TextRows::turnToText(qsizetype column)
{
    Fields columns = m_rows.columns();
    columns[column].type = Type(Kind::Text);
    m_rows = rowsInTypes(m_rows, columns);
}

RowSet TextRows::take()
{
    return std::exchange(m_rows, RowSet(m_rows.columns()));
}

RowSet withSettledNumbers(const RowSet &rows)
{
    Fields columns = rows.columns();
    for (qsizetype column = 0; column < columns.size(); ++column) {
        if (rows.columns().at(column).type.kind() == Kind::Mixed)
            columns[column].type = decimalFor(rows, column).value_or(Type(Kind::Text));
    }
    return columns == rows.columns() ? rows : rowsInTypes(rows, columns);
}

} // namespace rowcall
