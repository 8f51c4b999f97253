#pragma once

#include "model/data/error.h"
#include "model/data/row_set.h"
#include "model/table/delimited_text.h"

#include <QSet>

#include <optional>

namespace rowcall {

/// A text file, or one sheet of a workbook, as delimited UTF-8.
struct SheetText
{
    /// A workbook's is tab-separated, with its text cells, and only those, in quotes. Its numbers and dates
    /// are spelled as Rowcall spells them, and its errors start with #.
    QByteArray text;
    bool isWorkbook = false;
    bool isAsStored = false; ///< Whether DuckDB would find the same lines in the file.
    QStringList sheets;
    QString sheet;
    int firstColumn = 1; ///< The sheet's column with which the text begins.
    QSet<qint64> hiddenRows;
    QSet<qint64> summingRows; ///< Those with a formula that adds up the cells above it.
    /// Why the sheet has no text. Another sheet may still be fine.
    std::optional<Error> problem;

    /// Its lines are a file's lines, or a sheet's own rows.
    DelimitedReader reader(char separator, qsizetype maxBytes = -1) const;
    /// "Line 3" or "Row 3".
    QString placeOf(qint64 line) const;
    /// The cells of a few lines before `line` and of some after it, as text.
    RowSet linesAround(qint64 line, char separator) const;
    Error errorAt(qint64 line, const QString &message, Remedy remedy = {}) const;
};

/// "AB12". Both count from 1.
QString cellName(qint64 row, int column);

} // namespace rowcall
