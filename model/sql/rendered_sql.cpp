#include "model/sql/rendered_sql.h"

#include "model/sql/names.h"

namespace rowcall {

RenderedSql::RenderedSql(const Statement &statement, const MarkerSpelling &spellMarker, Dialect dialect)
{
    m_starts.reserve(statement.size());
    m_sourceStarts.reserve(statement.size());
    for (qsizetype i = 0; i < statement.size(); ++i) {
        const Token &token = statement.at(i);
        if (dialect != Dialect::DuckDb)
            m_text += statement.gaps[i];
        // Strings on consecutive lines are one string in standard SQL.
        else if (i > 0 && !statement.gaps[i].isEmpty())
            m_text += token.type == Token::String && statement.at(i - 1).type == Token::String ? '\n' : ' ';
        m_starts << m_text.size();
        m_sourceStarts << token.position;
        if (token.type == Token::Marker)
            m_text += statement.at(i - 1).is("interval") ? " (" + spellMarker(i) + ')' : ' ' + spellMarker(i);
        else if (token.type == Token::QuotedName && dialect == Dialect::DuckDb)
            m_text += quoteName(token.content());
        else
            m_text += token.text;
    }
}

qsizetype RenderedSql::sourcePosition(qsizetype position) const
{
    const qsizetype after = std::ranges::upper_bound(m_starts, position) - m_starts.begin();
    return m_sourceStarts.value(std::max<qsizetype>(after - 1, 0), -1);
}

} // namespace rowcall
