#include "model/sql/operands.h"

#include "model/sql/keywords.h"

namespace rowcall {
namespace {

bool endsOperand(const Token &token)
{
    static const QSet<QString> words =
        wordSet("all and as between by distinct else except for from group having ilike in intersect is join "
                "like limit not on or order output returning select set then union using values when where");
    return token.isOneOf({",", ";"}) || isComparison(token)
           || (token.type == Token::Word && words.contains(token.text.toLower()));
}

} // namespace

bool isComparison(const Token &token)
{
    return token.isOneOf({"=", "<", ">", "!"});
}

TokenSpan operandAround(const Statement &statement, TokenSpan span)
{
    const auto isPart = [&statement](qsizetype index, int outward) {
        return index >= 0 && index < statement.size() && !endsOperand(statement.at(index))
               && nestingChange(statement.at(index)) != -outward;
    };
    while (isPart(span.from - 1, -1)) {
        const bool closes = nestingChange(statement.at(span.from - 1)) < 0;
        span.from = closes ? std::max<qsizetype>(openingAround(statement, span.from - 1), 0) : span.from - 1;
    }
    while (isPart(span.to, 1))
        span.to = std::min(closingOf(statement, span.to) + 1, statement.size());
    return span;
}

std::optional<TokenSpan> expressionThatPassesOn(const Statement &statement, TokenSpan operand)
{
    const Token &before = statement.at(operand.from - 1);
    const Token &after = statement.at(operand.to);
    const bool isResult = before.isOneOf({"then", "else"}) && after.isOneOf({"when", "else", "end"});
    if (!isResult && !(before.isOneOf({"(", ","}) && after.isOneOf({")", ","})))
        return std::nullopt;
    const qsizetype open = openingAround(statement, operand.from);
    const Token &function = statement.at(open - 1);
    const auto upToClosing = [&](qsizetype from) { return TokenSpan{from, closingOf(statement, open) + 1}; };
    if (isResult)
        return statement.at(open).is("case") ? std::optional(upToClosing(open)) : std::nullopt;
    if (function.isOneOf({"coalesce", "ifnull", "nvl", "isnull", "greatest", "least", "abs"})
        || (before.is("(") ? function.is("nullif") : function.isOneOf({"if", "iif"})))
        return upToClosing(open - 1);
    if (before.is("(") && after.is(")") && isGroupingBracket(statement, open))
        return upToClosing(open);
    return std::nullopt;
}

qsizetype leadOf(const Statement &statement, qsizetype index)
{
    while (--index >= 0) {
        const Token &token = statement.at(index);
        if (nestingChange(token) < 0)
            index = openingAround(statement, index);
        else if (nestingChange(token) > 0
                 || token.isOneOf(
                     {"select", "set", "update", "from", "where", "on", "by", "having", "returning"}))
            return index;
    }
    return -1;
}

TokenSpan tableNameAt(const Statement &statement, qsizetype index)
{
    while (
        statement.at(index).isOneOf({"only", "into", "overwrite", "table", "ignore", "low_priority", "or"}))
        index += statement.at(index).is("or") ? 2 : 1;
    return statement.at(index).isName() ? nameAround(statement, index) : TokenSpan();
}

bool givesOneRow(const Statement &query)
{
    if (query.startsWith({"values", "("}))
        return closingOf(query, 1) + 1 == query.size();
    // Another call could be unnest, or a macro for it.
    for (qsizetype i = 1; i < query.size(); ++i) {
        if (query.at(i + 1).is("(") && query.at(i).isName()
            && !query.at(i).isOneOf({"cast", "coalesce", "decimal", "now"}))
            return false;
    }
    return query.at(0).is("select") && !query.mentions({"from", "union"});
}

} // namespace rowcall
