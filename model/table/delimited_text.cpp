#include "model/table/delimited_text.h"

#include <algorithm>

namespace rowcall {

DelimitedReader::DelimitedReader(QByteArrayView text, char separator, Counting counting)
    : m_at(text.begin())
    , m_end(text.end())
    , m_separator(separator)
    , m_counting(counting)
{
}

bool DelimitedReader::read(RawRow &row)
{
    row.clear();
    if (!m_unescaped.empty())
        m_unescaped.clear();
    m_hasStrayQuote = false;
    m_rowLine = m_line;
    if (m_at == m_end)
        return false;
    for (;; ++m_at) {
        if (m_at == m_end || (*m_at != '"' && *m_at != ' ') || !readQuoted(row)) {
            const char *end = m_at;
            while (!endsCell(end))
                ++end;
            row.push_back({QByteArrayView(std::exchange(m_at, end), end)});
        }
        if (m_at == m_end || *m_at != m_separator)
            break;
    }
    if (m_at != m_end && *m_at == '\r')
        ++m_at;
    if (m_at != m_end && *m_at == '\n')
        ++m_at;
    ++m_line;
    return true;
}

const char *DelimitedReader::pastSpaces(const char *at) const
{
    // Between tabs, as on the clipboard, spaces are content.
    return m_separator == '\t' || m_separator == ' '
               ? at
               : std::find_if(at, m_end, [](char byte) { return byte != ' '; });
}

bool DelimitedReader::readQuoted(RawRow &row)
{
    const char *open = pastSpaces(m_at);
    if (open == m_end || *open != '"')
        return false;
    bool hasEscapes = false;
    const char *close = std::find(open + 1, m_end, '"');
    while (m_end - close > 1 && close[1] == '"') {
        hasEscapes = true;
        close = std::find(close + 2, m_end, '"');
    }
    if (close == m_end || !endsCell(pastSpaces(close + 1))) {
        m_hasStrayQuote = true;
        return false;
    }
    QByteArrayView text(open + 1, close);
    if (m_counting == CountLines)
        m_line += std::ranges::count(text, '\n');
    if (hasEscapes)
        text = m_unescaped.emplace_back(text.toByteArray().replace("\"\"", "\""));
    row.push_back({text, true});
    m_hasPaddedQuote |= open != m_at || !endsCell(close + 1);
    m_at = pastSpaces(close + 1);
    return true;
}

void appendDelimited(QByteArray &text, const CellText &cell, char separator)
{
    if (!cell)
        return;
    QByteArray bytes = cell->toUtf8();
    const auto isSpecial = [separator](char byte) {
        return byte == separator || byte == '"' || byte == '\n' || byte == '\r';
    };
    if (bytes.isEmpty() || bytes.trimmed().size() != bytes.size()
        || std::ranges::any_of(std::as_const(bytes), isSpecial))
        text += '"' + bytes.replace('"', "\"\"") + '"';
    else
        text += bytes;
}

} // namespace rowcall
