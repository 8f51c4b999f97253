#include "model/warehouse/local/upsert_statement.h"

#include "model/sql/names.h"
#include "model/sql/operands.h"

namespace rowcall {
namespace {

QStringList namesInBracket(const Statement &statement, qsizetype open)
{
    QStringList names;
    for (const TokenSpan item : itemsInBracket(statement, open))
        names << statement.at(item.from).content();
    return names;
}

QStringList quotedNames(QStringList names)
{
    for (QString &name : names)
        name = quoteName(name);
    return names;
}

qsizetype conflictClauseOf(const Statement &statement)
{
    qsizetype on = statement.findOuter("on");
    while (on >= 0 && !statement.at(on + 1).is("conflict"))
        on = statement.findOuter("on", on + 1);
    return on;
}

} // namespace

std::optional<UpsertStatement> UpsertStatement::read(const Statement &statement)
{
    const qsizetype verb = statement.at(0).is("with") ? statement.findOuter("insert") : 0;
    if (!statement.at(verb).is("insert"))
        return std::nullopt;
    const qsizetype conflict = conflictClauseOf(statement);
    const bool updates = conflict >= 0 && statement.at(statement.findOuter("do", conflict) + 1).is("update");
    if (!updates && !(statement.at(verb + 1).is("or") && statement.at(verb + 2).is("replace")))
        return std::nullopt;

    UpsertStatement upsert;
    const TokenSpan table = tableNameAt(statement, verb + 1);
    qsizetype next = table.to + (statement.at(table.to).is("as") ? 2 : 0);
    upsert.m_isByName = statement.at(next).is("by") && statement.at(next + 1).is("name");
    next += statement.at(next).is("by") ? 2 : 0;
    if (statement.at(next).is("(")
        && !statement.at(next + 1).isOneOf({"select", "with", "from", "values", "("})) {
        upsert.m_columns = namesInBracket(statement, next);
        next = closingOf(statement, next) + 1;
    }
    const qsizetype returning = statement.findOuter("returning", next);
    const qsizetype end = updates ? conflict : returning >= 0 ? returning : statement.size();
    // Looking at the source would use up a sequence's numbers.
    if (table.size() == 0 || end <= next || givesOneRow(statement.slice(next, end))
        || statement.mentions({"nextval"}))
        return std::nullopt;
    upsert.m_commonTables = statement.slice(0, verb);
    upsert.m_target = statement.slice(table.from, table.to);
    upsert.m_source = statement.slice(next, end);
    if (updates && statement.at(conflict + 2).is("("))
        upsert.m_key = namesInBracket(statement, conflict + 2);
    return upsert;
}

Statement UpsertStatement::rowsWithOneKey(const QStringList &columns, const QStringList &key) const
{
    const QStringList keys = quotedNames(m_key.isEmpty() ? key : m_key);
    const QString names = quotedNames(m_columns.isEmpty() ? columns : m_columns).join(", ");
    Statement query = m_commonTables;
    query.append(m_source.within("SELECT 1 FROM (SELECT DISTINCT * FROM (",
                                 (m_isByName ? "))" : ") AS given (" + names + "))") + " WHERE "
                                     + keys.join(" IS NOT NULL AND ") + " IS NOT NULL GROUP BY "
                                     + keys.join(", ") + " HAVING count(*) > 1 LIMIT 1"));
    return query;
}

} // namespace rowcall
