#pragma once

#include "model/sql/token_span.h"

#include <optional>

namespace rowcall {

/// The parts of a MERGE, for the two rules of Databricks that DuckDB lacks: * takes columns by name, and no
/// row is updated twice.
class MergeStatement
{
public:
    /// Nothing for any other statement, or for one that does not parse.
    static std::optional<MergeStatement> read(const Statement &statement);

    const Statement &statement() const { return m_statement; }
    /// The name of the table.
    Statement target() const { return part(m_targetName); }

    /// Whether an UPDATE or INSERT lists no columns.
    bool takesAllColumns() const;
    /// A query that has the source's columns.
    Statement sourceWithoutRows() const;
    /// With the columns listed. Throws if * asks for one that the source lacks.
    Statement withColumnsByName(const QStringList &targetColumns, const QStringList &sourceColumns) const;

    /// A query that has a row if several of the source would change one of the target. Nothing if they
    /// cannot.
    std::optional<Statement> rowsMatchedTwice() const;

private:
    struct Clause
    {
        bool isForMatches = false;
        TokenSpan condition;
        TokenSpan action;
    };

    Statement part(TokenSpan span) const { return m_statement.slice(span.from, span.to); }
    bool hasStar(const Clause &clause) const;
    bool listsNoColumns(const Clause &clause) const;
    bool hasOneSourceRow() const;
    /// The token after the source's table, call or subquery.
    qsizetype endOfSource() const;
    /// The name by which the source's columns are known, if it has one.
    QString sourceName() const;

    Statement m_statement;
    qsizetype m_verb = 0;
    TokenSpan m_targetName;
    TokenSpan m_source;
    TokenSpan m_join; ///< With its ON or USING.
    QList<Clause> m_clauses;
};

} // namespace rowcall
