#include "model/sql/compared_values.h"

#include "model/sql/operands.h"

namespace rowcall {
namespace {

/// The tables that the statement names; with a `qualifier`, those that it could stand for.
QList<TokenSpan> tablesNamedIn(const Statement &statement, const QString &qualifier)
{
    QList<TokenSpan> all;
    QList<TokenSpan> qualified;
    for (qsizetype i = 0; i < statement.size(); ++i) {
        const bool leadsTable = statement.at(i).isOneOf({"from", "join", "update", "into", "using"})
                                || (statement.at(i).is(",") && statement.at(leadOf(statement, i)).is("from"));
        const TokenSpan table = leadsTable ? tableNameAt(statement, i + 1) : TokenSpan();
        if (table.size() == 0)
            continue;
        all << table;
        const Token &alias = statement.at(table.to + (statement.at(table.to).is("as") ? 1 : 0));
        const QStringList names{statement.at(table.to - 1).content(), alias.content()};
        if (!qualifier.isEmpty() && names.contains(qualifier, Qt::CaseInsensitive))
            qualified << table;
    }
    return qualified.isEmpty() ? all : qualified;
}

Counterpart counterpartIn(const Statement &statement, TokenSpan operand)
{
    const Token &first = statement.at(operand.from);
    if (operand.size() <= 0)
        return {};
    if (first.isName() && nameAround(statement, operand.from).to == operand.to) {
        const QString qualifier = operand.size() > 1 ? statement.at(operand.to - 3).content() : QString();
        return {ColumnMention{tablesNamedIn(statement, qualifier), statement.at(operand.to - 1).content()}};
    }
    const qsizetype open = operand.from + (first.is("(") ? 0 : 1);
    if (statement.at(open).is("(") && closingOf(statement, open) + 1 == operand.to) {
        const qsizetype inner = open + (statement.at(open + 1).is("select") ? 2 : 1);
        if (first.isOneOf({"(", "min", "max", "coalesce", "ifnull", "nullif", "greatest", "least"}))
            return counterpartIn(statement, operandAround(statement, {inner, inner}));
        return {.isNumber = first.isOneOf({"count", "sum", "total", "avg", "abs", "round", "floor", "ceil",
                                           "length", "char_length", "year", "month", "day", "datediff"})};
    }
    const Statement words = statement.slice(operand.from, operand.to);
    const auto has = [&words](const char *word) { return words.findOuter(word) >= 0; };
    const bool isSum = (has("+") || has("-")) && !has("interval")
                       && std::ranges::count(words.tokens, Token::String, &Token::type) == 0;
    return {.isNumber = !has("||") && !has("case")
                        && (first.type == Token::Number || isSum || has("*") || has("/") || has("%"))};
}

/// The operand that ends before the token at `index`, or before a NOT there.
TokenSpan operandBefore(const Statement &statement, qsizetype index)
{
    index -= statement.at(index - 1).is("not") ? 1 : 0;
    return {operandAround(statement, {index, index}).from, index};
}

TokenSpan operandFrom(const Statement &statement, qsizetype index)
{
    return {index, operandAround(statement, {index, index}).to};
}

/// The other side of the comparison that `operand` is one side of.
TokenSpan otherSideOf(const Statement &statement, TokenSpan operand)
{
    qsizetype left = operand.from;
    qsizetype right = operand.to;
    while (isComparison(statement.at(left - 1)))
        --left;
    while (isComparison(statement.at(right)))
        ++right;
    // The arrows of JSON end like a comparison.
    if (left < operand.from)
        return statement.at(left - 1).is("-") ? TokenSpan() : operandBefore(statement, left);
    if (right > operand.to)
        return operandFrom(statement, right);
    right += statement.at(right).is("not") ? 1 : 0;
    if (statement.at(right).isOneOf({"between", "in"}))
        return operandFrom(statement, right + (statement.at(right).is("in") ? 2 : 1));

    if (statement.at(left - 1).is("and"))
        left = operandBefore(statement, left - 1).from;
    if (statement.at(left - 1).is("between"))
        return operandBefore(statement, left - 1);
    const qsizetype open = openingAround(statement, operand.from);
    const Token &before = statement.at(operand.from - 1);
    if (before.is("when") && statement.at(open).is("case"))
        return operandFrom(statement, open + 1);
    if (!before.isOneOf({"(", ","}))
        return {};
    if (statement.at(open - 1).is("in"))
        return operandBefore(statement, open - 1);
    if (!statement.at(open - 1).isOneOf({"coalesce", "ifnull", "nullif", "greatest", "least"}))
        return {};
    return operandFrom(statement, before.is("(") ? operand.to + 1 : open + 1);
}

} // namespace

Counterpart counterpartOf(const Statement &statement, qsizetype marker)
{
    for (std::optional span = TokenSpan::of(marker); span; span = expressionThatPassesOn(statement, *span)) {
        if (operandAround(statement, *span).size() > span->size())
            break;
        const TokenSpan other = otherSideOf(statement, *span);
        const Counterpart found = counterpartIn(statement, other);
        if (found.column || found.isNumber
            || (other.size() == 1 && statement.at(other.from).type == Token::String))
            return found;
    }
    return {};
}

} // namespace rowcall
