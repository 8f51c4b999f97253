#pragma once

#include "model/data/value_text.h"

#include <QByteArrayView>

#include <deque>

namespace rowcall {

/// One cell of a text file or a sheet. It points into its reader, until that reads the next row.
struct RawCell
{
    QByteArrayView text;
    bool isQuoted = false;

    /// An empty cell is NULL, unless it is written as "".
    bool isNull() const { return text.isEmpty() && !isQuoted; }
};

using RawRow = std::vector<RawCell>;

/// Splits UTF-8 text into rows and cells, as spreadsheets write CSV files and the clipboard. A quote counts
/// as one only at the start of a cell, and only if its partner ends the cell.
class DelimitedReader
{
public:
    /// Whether a line break inside a cell starts a new line.
    enum Counting { CountLines, CountRows };

    DelimitedReader(QByteArrayView text, char separator, Counting counting = CountLines);

    /// False at the end of the text.
    bool read(RawRow &row);
    /// The line on which the last row began, from 1.
    qint64 line() const { return m_rowLine; }
    /// Whether a cell of the last row opens a quote that it does not close properly.
    bool hasStrayQuote() const { return m_hasStrayQuote; }

    /// Whether any quoted cell so far had spaces around it.
    bool hasPaddedQuote() const { return m_hasPaddedQuote; }

private:
    bool endsCell(const char *at) const
    {
        return at == m_end || *at == m_separator || *at == '\n' || *at == '\r';
    }
    const char *pastSpaces(const char *at) const;
    bool readQuoted(RawRow &row);

    const char *m_at;
    const char *m_end;
    char m_separator;
    Counting m_counting;
    qint64 m_line = 1;
    qint64 m_rowLine = 0;
    bool m_hasStrayQuote = false;
    bool m_hasPaddedQuote = false;
    std::deque<QByteArray> m_unescaped;
};

/// Appends a cell so that DelimitedReader gives it back, NULL included.
void appendDelimited(QByteArray &text, const CellText &cell, char separator);

} // namespace rowcall
