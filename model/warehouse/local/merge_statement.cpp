#include "model/warehouse/local/merge_statement.h"

#include "model/sql/names.h"
#include "model/sql/operands.h"

#include <QFileInfo>

namespace rowcall {
namespace {

constexpr auto unnamedSource = "rowcall_source";

/// The first of `words` outside brackets and CASE at or after `from`; the statement's size if there is none.
qsizetype nextOuter(const Statement &statement, qsizetype from, std::initializer_list<const char *> words)
{
    while (from < statement.size() && !statement.at(from).isOneOf(words))
        from = nestingChange(statement.at(from)) > 0 ? closingOf(statement, from) + 1 : from + 1;
    return std::min(from, statement.size());
}

} // namespace

std::optional<MergeStatement> MergeStatement::read(const Statement &statement)
{
    const qsizetype verb = statement.at(0).is("with") ? statement.findOuter("merge") : 0;
    if (!statement.at(verb).is("merge") || !statement.at(verb + 1).is("into"))
        return std::nullopt;
    MergeStatement merge;
    merge.m_statement = statement;
    merge.m_verb = verb;
    merge.m_targetName = nameAround(statement, verb + 2);
    const qsizetype source = nextOuter(statement, verb, {"using"}) + 1;
    qsizetype when = nextOuter(statement, source, {"when"});
    // The source may be a join with conditions of its own.
    qsizetype join = when;
    for (qsizetype i = source; (i = nextOuter(statement, i, {"on", "using"})) < when; ++i)
        join = i;
    merge.m_source = {source, join};
    merge.m_join = {join, when};
    while (statement.at(when).is("when")) {
        const qsizetype then = nextOuter(statement, when, {"then"});
        const qsizetype condition = std::min(nextOuter(statement, when, {"and"}) + 1, then);
        const qsizetype end = nextOuter(statement, then, {"when", "returning"});
        merge.m_clauses.append({statement.at(when + 1).is("matched"), {condition, then}, {then + 1, end}});
        when = end;
    }
    const bool isWhole = merge.m_source.size() > 0 && merge.m_join.size() > 0 && !merge.m_clauses.isEmpty()
                         && merge.m_clauses.last().action.size() > 0;
    return isWhole ? std::optional(merge) : std::nullopt;
}

bool MergeStatement::hasStar(const Clause &clause) const
{
    const Statement action = part(clause.action);
    return action.at(action.size() - 1).is("*")
           && (action.startsWith({"update", "set", "*"}) || action.startsWith({"insert", "*"}));
}

bool MergeStatement::listsNoColumns(const Clause &clause) const
{
    return hasStar(clause)
           || (clause.action.size() == 1 && m_statement.at(clause.action.from).isOneOf({"update", "insert"}));
}

bool MergeStatement::takesAllColumns() const
{
    return std::ranges::any_of(m_clauses, [this](const Clause &clause) { return listsNoColumns(clause); });
}

Statement MergeStatement::sourceWithoutRows() const
{
    Statement query = part({0, m_verb});
    query.append(part(m_source).within("SELECT * FROM", "LIMIT 0"));
    return query;
}

qsizetype MergeStatement::endOfSource() const
{
    const qsizetype open =
        m_statement.at(m_source.from).is("(") ? m_source.from : nameAround(m_statement, m_source.from).to;
    return m_statement.at(open).is("(") ? closingOf(m_statement, open) + 1 : open;
}

QString MergeStatement::sourceName() const
{
    const qsizetype end = endOfSource();
    if (end < m_source.to)
        return m_statement.at(end + (m_statement.at(end).is("as") ? 1 : 0)).content();
    const Token &last = m_statement.at(end - 1);
    if (last.type == Token::String)
        return QFileInfo(last.content()).baseName();
    return last.isName() ? last.content() : QString();
}

Statement MergeStatement::withColumnsByName(const QStringList &targetColumns,
                                            const QStringList &sourceColumns) const
{
    const QString source = sourceName().isEmpty() ? unnamedSource : sourceName();
    QStringList missing;
    QStringList names;
    QStringList values;
    QStringList assignments;
    for (const QString &column : targetColumns) {
        if (!sourceColumns.contains(column, Qt::CaseInsensitive))
            missing << column;
        names << quoteName(column);
        values << quoteName(QStringList{source, column});
        assignments << names.last() + " = " + values.last();
    }

    Statement listed = part({0, m_source.to});
    if (endOfSource() == m_source.to && !m_statement.at(m_source.to - 1).isName())
        listed.append("AS " + quoteName(source), m_statement.at(m_source.from).position);
    qsizetype copied = m_source.to;
    for (const Clause &clause : m_clauses) {
        const Token &verb = m_statement.at(clause.action.from);
        if (hasStar(clause) && !missing.isEmpty()) {
            throw Error(
                Tr::tr("In a MERGE, * takes columns by name, but the source lacks these of the target: "
                       "%1. Rename the source's columns, or list the columns.")
                    .arg(missing.join(", ")),
                verb.position);
        }
        // Without a star it is DuckDB's own form, which goes by position where the names differ.
        if (!listsNoColumns(clause) || !missing.isEmpty())
            continue;
        listed.append(part({copied, clause.action.from}));
        listed.append(verb.is("update")
                          ? "UPDATE SET " + assignments.join(", ")
                          : "INSERT (" + names.join(", ") + ") VALUES (" + values.join(", ") + ')',
                      verb.position);
        copied = clause.action.to;
    }
    listed.append(part({copied, m_statement.size()}));
    return listed;
}

bool MergeStatement::hasOneSourceRow() const
{
    const Statement source = part(m_source);
    return source.at(0).is("(") && !source.mentions({"join"})
           && givesOneRow(source.slice(1, closingOf(source, 0)));
}

std::optional<Statement> MergeStatement::rowsMatchedTwice() const
{
    const auto updates = [this](const Clause &clause) {
        return clause.isForMatches && m_statement.at(clause.action.from).is("update");
    };
    if (std::ranges::none_of(m_clauses, updates) || hasOneSourceRow())
        return std::nullopt;
    const qsizetype position = m_statement.at(m_verb).position;
    Statement query = part({0, m_verb});
    query.append(part({m_verb + 2, m_source.from - 1}).within("SELECT 1 FROM", "JOIN"));
    query.append(part({m_source.from, m_join.to}));
    query.append("WHERE CASE", position);
    for (const Clause &clause : m_clauses) {
        if (!clause.isForMatches)
            continue;
        query.append(clause.condition.size() > 0 ? "WHEN" : "WHEN true", position);
        query.append(part(clause.condition));
        query.append(m_statement.at(clause.action.from).is("do") ? "THEN false" : "THEN true", position);
    }
    // The last word before USING is the target's alias, or else its name.
    query.append(
        part(TokenSpan::of(m_source.from - 2)).within("END GROUP BY", ".rowid HAVING count(*) > 1 LIMIT 1"));
    return query;
}

} // namespace rowcall
