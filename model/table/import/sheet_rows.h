#pragma once

#include "model/table/import/import_notice.h"
#include "model/table/import/import_options.h"
#include "model/table/import/workbook/sheet_text.h"

#include <functional>

namespace rowcall {

/// One row under the header. It points into the sheet's text and its reader.
struct SheetRow
{
    RawRow cells; ///< At least as many as the header has.
    qint64 line = 0;
    size_t givenCells = 0;
    size_t usedCells = 0; ///< Up to the last one that is not NULL.
    size_t filledCells = 0;
    bool followsBlank = false;
    bool hasStrayQuote = false;
    qsizetype errorCell = -1; ///< The first with an error such as #N/A.
};

/// The rows of a sheet whose separator and header are settled, without the empty ones and repeated headers.
class SheetRows
{
public:
    /// Both have to outlive it.
    SheetRows(const SheetText &sheet, const ImportOptions &settled);

    const SheetText &sheet() const { return m_sheet; }
    /// Empty where the header has no name.
    const QStringList &names() const { return m_names; }
    /// Those in the first line of a header that has two.
    const QStringList &namesAbove() const { return m_namesAbove; }
    size_t width() const { return size_t(m_names.size()); }

    /// Visits the rows until `visit` says false. Gives whether all were as DuckDB would have split them.
    bool forEach(const std::function<bool(const SheetRow &)> &visit) const;
    void leaveOut(const QList<qint64> &lines) { m_leftOut += QSet<qint64>(lines.begin(), lines.end()); }

    bool isShort(const SheetRow &row) const { return row.givenCells < width() && !m_settled.fillsShortLines; }
    /// Why the row cannot be imported.
    std::optional<ImportProblem> flawIn(const SheetRow &row) const;

private:
    bool tidy(SheetRow &row) const;

    const SheetText &m_sheet;
    const ImportOptions &m_settled;
    QStringList m_names;
    QStringList m_namesAbove;
    QByteArrayList m_rawHeader;
    QSet<qint64> m_leftOut;
};

} // namespace rowcall
