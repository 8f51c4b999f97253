#pragma once

#include "model/sql/script.h"

#include <functional>

namespace rowcall {

/// A statement as text for a warehouse, with the way back from a place in that text to the user's.
class RenderedSql
{
public:
    /// Gives the SQL that stands for the marker at a token index.
    using MarkerSpelling = std::function<QString(qsizetype index)>;

    /// For DuckDB, comments go and backtick names become standard quoted names. Others get the text as it is,
    /// since a comment may be a hint.
    RenderedSql(const Statement &statement, const MarkerSpelling &spellMarker,
                Dialect dialect = Dialect::DuckDb);

    const QString &text() const { return m_text; }
    qsizetype sourcePosition(qsizetype position) const;

private:
    QString m_text;
    QList<qsizetype> m_starts;
    QList<qsizetype> m_sourceStarts;
};

} // namespace rowcall
