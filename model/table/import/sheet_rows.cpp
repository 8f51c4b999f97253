#include "model/table/import/sheet_rows.h"

#include "model/data/wording.h"
#include "model/table/import/sheet_layout.h"
#include "model/table/spreadsheet_text.h"

namespace rowcall {

namespace {

/// DuckDB refuses a line of 2 MB.
constexpr qsizetype longestDirectRow = 1'000'000;

bool isSpreadsheetError(QByteArrayView text)
{
    static constexpr std::array<QByteArrayView, 7> errors{"#N/A",   "#DIV/0!", "#VALUE!", "#REF!",
                                                          "#NAME?", "#NUM!",   "#NULL!"};
    return std::ranges::find(errors, text) != errors.end();
}

QStringList namesIn(const RawRow &row, bool isWorkbook)
{
    QStringList names;
    for (const RawCell &cell : row) {
        const bool isGuarded = !isWorkbook && cell.text.startsWith('\'') && looksLikeFormula(cell.text);
        names << QString::fromUtf8(cell.text.sliced(isGuarded ? 1 : 0)).simplified();
    }
    return names;
}

} // namespace

SheetRows::SheetRows(const SheetText &sheet, const ImportOptions &settled)
    : m_sheet(sheet)
    , m_settled(settled)
{
    const int headerRow = settled.headerRow.value_or(0);
    DelimitedReader reader = sheet.reader(settled.separator);
    QStringList above;
    RawRow row;
    while (reader.read(row) && reader.line() < headerRow)
        above = namesIn(row, sheet.isWorkbook);
    if (row.empty())
        throw Error(Tr::tr("The file has no line %1.").arg(std::max(headerRow, 1)));
    m_names = headerRow > 0 ? namesIn(row, sheet.isWorkbook) : QStringList(qsizetype(row.size()), QString());
    for (const RawCell &cell : row)
        m_rawHeader << cell.text.trimmed().toByteArray();
    // In a header of two lines, some names are only in the first. A title has a single cell.
    if (above.size() - above.count(QString()) >= 2)
        m_namesAbove = above;
}

bool SheetRows::forEach(const std::function<bool(const SheetRow &)> &visit) const
{
    const int headerRow = m_settled.headerRow.value_or(0);
    DelimitedReader reader = m_sheet.reader(m_settled.separator);
    bool wereUntouched = m_leftOut.isEmpty();
    for (SheetRow row; reader.read(row.cells);) {
        row.line = reader.line();
        if (row.line <= headerRow)
            continue;
        row.hasStrayQuote = reader.hasStrayQuote();
        wereUntouched &= tidy(row);
        const bool isDecoration = isRuledLine(row.cells)
                                  || (headerRow > 0 && width() > 1
                                      && std::ranges::equal(row.cells, m_rawHeader, {}, &RawCell::text));
        const bool isData = row.usedCells > 0 && !isDecoration && !m_leftOut.contains(row.line);
        wereUntouched &= isData && row.givenCells == width();
        row.cells.resize(std::max(row.givenCells, width()));
        if (isData && !visit(row))
            break;
        row.followsBlank = row.usedCells == 0;
    }
    return wereUntouched && !reader.hasPaddedQuote();
}

/// Takes off padding and the apostrophe before a formula. Gives whether there was no need to.
bool SheetRows::tidy(SheetRow &row) const
{
    row.givenCells = row.cells.size();
    row.usedCells = row.filledCells = 0;
    row.errorCell = -1;
    bool isUntouched = true;
    qsizetype bytes = 0;
    for (size_t column = 0; column < row.givenCells; ++column) {
        RawCell &cell = row.cells[column];
        const qsizetype size = cell.text.size();
        if (!cell.isQuoted && size > 0
            && (quint8(cell.text.front()) <= ' ' || quint8(cell.text.back()) <= ' '))
            cell.text = cell.text.trimmed();
        if (cell.text.startsWith('\'') && !m_sheet.isWorkbook && looksLikeFormula(cell.text))
            cell.text = cell.text.sliced(1);
        if (cell.text.startsWith('#')
            && (m_sheet.isWorkbook ? !cell.isQuoted : isSpreadsheetError(cell.text))) {
            if (m_settled.errorsAreNull)
                cell = {};
            else if (m_sheet.isWorkbook && row.errorCell < 0)
                row.errorCell = qsizetype(column);
        }
        isUntouched &= cell.text.size() == size;
        bytes += size;
        row.usedCells = cell.isNull() ? row.usedCells : column + 1;
        row.filledCells += cell.isNull() ? 0 : 1;
    }
    return isUntouched && bytes < longestDirectRow;
}

std::optional<ImportProblem> SheetRows::flawIn(const SheetRow &row) const
{
    if (row.hasStrayQuote)
        return ImportProblem(Error(Tr::tr("Line %1 opens a quote that is not closed at the end of its cell.")
                                       .arg(grouped(row.line))),
                             {});
    if (row.usedCells > width() || isShort(row)) {
        const Error error(
            Tr::tr("Line %1 has %Ln cell(s), but the header has %2.", nullptr, qint64(row.givenCells))
                .arg(grouped(row.line))
                .arg(width()));
        if (!isShort(row))
            return ImportProblem(error, {});
        return ImportProblem(error, {{Tr::tr("Fill short lines with NULL"), "short_lines", "fill"}});
    }
    if (row.errorCell >= 0) {
        return ImportProblem(Error(Tr::tr("The cell %1 has the error %2 instead of a value.")
                                       .arg(cellName(row.line, m_sheet.firstColumn + int(row.errorCell)),
                                            QString::fromUtf8(row.cells[size_t(row.errorCell)].text))),
                             {{Tr::tr("Read errors as NULL"), "errors", "null"}});
    }
    return std::nullopt;
}

} // namespace rowcall
