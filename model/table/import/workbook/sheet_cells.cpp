#include "model/table/import/workbook/sheet_cells.h"

#include "model/data/size_limits.h"
#include "model/data/wording.h"
#include "model/table/spreadsheet_text.h"

#include <cmath>

namespace rowcall {

namespace {

constexpr qint64 maxSheetCells = 100'000'000;
constexpr int maxSheetColumns = 16'384;

void checkSheetBytes(qint64 bytes)
{
    if (bytes > limits::importBytes)
        throw Error(Tr::tr("The sheet's cells have more than %Ln byte(s), which is the limit.", nullptr,
                           limits::importBytes));
}

Error unreadableNumber(CellPlace place)
{
    return damagedWorkbook(Tr::tr("The number in %1 cannot be read.").arg(place.name()));
}

} // namespace

void SheetCells::addText(CellPlace place, const QString &text)
{
    if (!text.isEmpty())
        add(place, '"' + text.toUtf8().replace('"', "\"\"") + '"');
}

void SheetCells::addNumber(CellPlace place, double number, const NumberFormat &format)
{
    if (!std::isfinite(number))
        throw unreadableNumber(place);
    add(place, format.spell(number, m_countsFrom1904));
}

void SheetCells::addNumber(CellPlace place, const QString &stored, const NumberFormat &format)
{
    bool isNumber = false;
    const double number = stored.toDouble(&isNumber);
    if (!isNumber)
        throw unreadableNumber(place);
    if (std::ranges::all_of(stored, [](QChar letter) { return letter.isDigit(); }))
        add(place, format.spellDigits(stored.toLatin1(), m_countsFrom1904));
    else
        addNumber(place, number, format);
}

void SheetCells::add(CellPlace place, const std::optional<QByteArray> &text)
{
    if (place.row < 1 || place.row > excel::maxRows || place.column < 1 || place.column > maxSheetColumns)
        throw damagedWorkbook(Tr::tr("A cell is outside of its sheet."));
    if (!text)
        throw Error(
            Tr::tr("The cell %1 has a date that does not exist. Correct or clear it.").arg(place.name()));
    m_extent = {std::max(m_extent.row, place.row), std::max(m_extent.column, place.column)};
    if (const qint64 cells = qint64(m_extent.row) * m_extent.column; cells > maxSheetCells)
        throw Error(Tr::tr("The sheet spans %1 cells or more; the limit is %2.")
                        .arg(grouped(cells), grouped(maxSheetCells)));
    checkSheetBytes(m_texts.size() + text->size());
    m_cells.push_back({place, quint32(m_texts.size()), quint32(text->size())});
    m_texts += *text;
}

/// Of two cells in one place, the first stays.
void SheetCells::sort()
{
    if (!std::ranges::is_sorted(m_cells, {}, &Cell::place))
        std::ranges::stable_sort(m_cells, {}, &Cell::place);
    m_cells.erase(std::ranges::unique(m_cells, {}, &Cell::place).begin(), m_cells.end());
}

/// Only downwards: a title that is merged across columns is still one title.
void SheetCells::fillMerged()
{
    std::vector<Cell> copies;
    for (const auto &[top, lastRow] : m_merges) {
        const auto cell = std::ranges::lower_bound(m_cells, top, {}, &Cell::place);
        if (cell == m_cells.end() || cell->place != top)
            continue;
        for (int row = top.row + 1; row <= std::min(lastRow, m_extent.row); ++row) {
            // A row that has nothing else is only the lower part of a tall one.
            const auto other = std::ranges::lower_bound(m_cells, CellPlace{row, 0}, {}, &Cell::place);
            if (other->place.row == row)
                copies.push_back({{row, top.column}, cell->start, cell->size});
        }
        if (std::ssize(copies) > qint64(m_extent.row) * m_extent.column)
            throw damagedWorkbook(Tr::tr("Its merged cells overlap."));
    }
    // In front, since the merged value is what shows, whatever the cells under it hold.
    m_cells.insert(m_cells.begin(), copies.begin(), copies.end());
    sort();
}

void SheetCells::moveInto(SheetText &sheet)
{
    if (m_cells.empty())
        return;
    sort();
    fillMerged();
    sheet.firstColumn =
        std::ranges::min(m_cells, {}, [](const Cell &cell) { return cell.place.column; }).place.column;
    sheet.hiddenRows = std::move(m_hiddenRows);
    sheet.summingRows = std::move(m_summingRows);
    auto cell = m_cells.begin();
    for (int row = 1; row <= m_extent.row; ++row) {
        int column = sheet.firstColumn;
        for (; cell != m_cells.end() && cell->place.row == row; ++cell) {
            sheet.text.append(cell->place.column - column, '\t');
            column = cell->place.column;
            sheet.text.append(m_texts.constData() + cell->start, cell->size);
        }
        sheet.text.append(m_extent.column - column, '\t').append('\n');
        checkSheetBytes(sheet.text.size());
    }
}

Error neverCalculated(CellPlace formula)
{
    return Error(Tr::tr("The formula in %1 has no result yet. Open the workbook in a spreadsheet program, "
                        "recalculate it and save it.")
                     .arg(formula.name()));
}

Error damagedWorkbook(const QString &cause)
{
    return Error(Tr::tr("The workbook is damaged. %1").arg(cause));
}

} // namespace rowcall
