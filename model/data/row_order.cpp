#include "model/data/row_order.h"

#include "model/data/value_text.h"

#include <cmath>

namespace rowcall {

SortKey SortKey::afterClickOn(int clicked) const
{
    if (clicked != column)
        return {clicked};
    return order == Qt::AscendingOrder ? SortKey{clicked, Qt::DescendingOrder} : SortKey();
}

RowOrder rowsHolding(const RowSet &rows, const QString &text, const std::stop_token &stop)
{
    const auto holds = [&text](const Value &cell) {
        return !cell.isNull() && toText(cell).contains(text, Qt::CaseInsensitive);
    };
    RowOrder positions;
    for (int row = 0; row < rows.rowCount() && !stop.stop_requested(); ++row) {
        if (text.isEmpty() || std::ranges::any_of(rows.row(row), holds))
            positions.push_back(row);
    }
    return positions;
}

void sortByColumn(RowOrder &positions, const RowSet &rows, SortKey key)
{
    const auto sortBy = [&](auto keyOfCell) {
        sortRows(positions, key.order, [&](int row) {
            const Value cell = rows.cell(row, key.column);
            return cell.isNull() || (cell.kind() == Kind::Real && std::isnan(cell.real()))
                       ? std::nullopt
                       : std::optional(keyOfCell(cell));
        });
    };
    const Type &type = rows.columns().at(key.column).type;
    const bool isCounted =
        type.isExactNumber() || (type.kind() >= Kind::Date && type.kind() <= Kind::TimestampNs);
    if (isCounted)
        sortBy([](const Value &cell) { return cell.count(); });
    else if (type.kind() == Kind::Real)
        sortBy([](const Value &cell) { return cell.real(); });
    else if (type.kind() == Kind::Mixed)
        sortBy([](const Value &cell) {
            const bool isNumber = cell.type().isNumber();
            return std::tuple(!isNumber, isNumber ? toText(cell).toDouble() : 0, toText(cell).toCaseFolded());
        });
    else
        sortBy([](const Value &cell) { return toText(cell).toCaseFolded().toStdString(); });
}

} // namespace rowcall
