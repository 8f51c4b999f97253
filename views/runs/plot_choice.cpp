#include "views/runs/plot_choice.h"

namespace rowcall {
namespace {

constexpr qsizetype rowsToSample = 1000;

bool varies(const RowSet &rows, qsizetype column)
{
    for (qsizetype row = 1; row < std::min(rows.rowCount(), rowsToSample); ++row) {
        if (rows.cell(row, column) != rows.cell(0, column))
            return true;
    }
    return false;
}

} // namespace

PlotChoice PlotChoice::firstFor(const CombinedResult &result)
{
    const Fields &columns = result.rows.columns();
    PlotChoice choice;
    for (int column = 0; column < columns.size() && choice.y < result.inputColumns; ++column) {
        if (columns[column].type.isNumber())
            choice.y = column;
    }
    while (choice.x < columns.size() && (choice.x == choice.y || !varies(result.rows, choice.x)))
        ++choice.x;
    if (choice.x == columns.size())
        choice.x = 0;
    const Type type = columns.value(choice.x).type;
    choice.style = type.isDateOrTimestamp() ? Line : type.isNumber() ? Scatter : Bar;
    return choice;
}

} // namespace rowcall
