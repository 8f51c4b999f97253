#pragma once

#include "model/table/import/workbook/number_format.h"
#include "model/table/import/workbook/sheet_text.h"

#include <vector>

namespace rowcall {

/// Rows and columns count from 1.
struct CellPlace
{
    int row = 0;
    int column = 0;

    QString name() const { return cellName(row, column); }
    auto operator<=>(const CellPlace &) const = default;
};

/// Collects the cells of a sheet, in any order, and makes its text. It throws for a cell that has no value
/// to give.
class SheetCells
{
public:
    explicit SheetCells(bool countsFrom1904 = false)
        : m_countsFrom1904(countsFrom1904)
    {
    }

    void addText(CellPlace place, const QString &text);
    void addNumber(CellPlace place, double number, const NumberFormat &format);
    void addNumber(CellPlace place, const QString &stored, const NumberFormat &format);
    void addBoolean(CellPlace place, bool value) { add(place, value ? "true" : "false"); }
    /// A date or time in ISO 8601, or an error such as #N/A.
    void addSpelled(CellPlace place, const QString &text) { add(place, text.simplified().toUtf8()); }

    void hideRow(int row) { m_hiddenRows.insert(row); }
    void noteSum(int row) { m_summingRows.insert(row); }
    /// The value at `top` stands for the rows down to `lastRow` as well.
    void merge(CellPlace top, int lastRow) { m_merges.emplace_back(top, lastRow); }

    void moveInto(SheetText &sheet);

private:
    struct Cell
    {
        CellPlace place;
        quint32 start = 0;
        quint32 size = 0;
    };

    void add(CellPlace place, const std::optional<QByteArray> &text);
    void sort();
    void fillMerged();

    bool m_countsFrom1904;
    QByteArray m_texts;
    std::vector<Cell> m_cells;
    std::vector<std::pair<CellPlace, int>> m_merges;
    QSet<qint64> m_hiddenRows;
    QSet<qint64> m_summingRows;
    CellPlace m_extent;
};

Error neverCalculated(CellPlace formula);
Error damagedWorkbook(const QString &cause);

} // namespace rowcall
