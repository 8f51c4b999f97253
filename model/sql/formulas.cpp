#include "model/sql/formulas.h"

#include "model/sql/keywords.h"
#include "model/sql/marker_role.h"

namespace rowcall {
namespace {

bool isFormulaOperator(const Token &token)
{
    return token.isOneOf({"+", "-", "*", "/", "%", "^", "||"});
}

bool isIntegerTypeName(const Token &token)
{
    return token.isOneOf(
        {"int", "integer", "bigint", "smallint", "tinyint", "hugeint", "int4", "int8", "signed"});
}

bool isPureCallAt(const Statement &statement, qsizetype index)
{
    static const QSet<QString> functions = wordSet("abs btrim cast ceil ceiling coalesce concat concat_ws "
                                                   "element_at floor get_json_object greatest if ifnull "
                                                   "iif json_extract json_extract_string json_unquote "
                                                   "json_value least left list_extract lower lpad ltrim mod "
                                                   "nullif nvl pow power regexp_extract regexp_replace "
                                                   "regexp_substr replace right round rpad rtrim split "
                                                   "split_part sqrt str_split string_split substr substring "
                                                   "substring_index translate trim trunc try_cast upper");
    return statement.at(index).type == Token::Word && statement.at(index + 1).is("(")
           && functions.contains(statement.at(index).text.toLower());
}

/// Text that is cast to a date is a formula of its own, since such a cast may guess.
bool isPlainTypeAt(const Statement &statement, qsizetype index)
{
    return statement.at(index).type == Token::Word && statement.at(index - 1).isOneOf({"as", "::"})
           && temporalTypeNamedAt(statement, index).kind() == Kind::Null;
}

bool isConstantAt(const Statement &statement, qsizetype index)
{
    const Token &token = statement.at(index);
    if (!token.isName())
        return !token.isOneOf({"?", "$", "@"});
    return isPureCallAt(statement, index) || isPlainTypeAt(statement, index)
           || token.isOneOf({"null", "true", "false", "as", "precision", "case", "when", "then", "else",
                             "end", "and", "or", "not", "is", "in", "like", "between"});
}

/// The token after the bracket or CASE at `open`, or `open` if there is more than constants inside.
qsizetype endOfConstantBracket(const Statement &statement, qsizetype open)
{
    const qsizetype close = closingOf(statement, open);
    for (qsizetype i = open; i < close; ++i) {
        if (!isConstantAt(statement, i))
            return open;
    }
    return close < statement.size() ? close + 1 : open;
}

/// The token after the cast, subscript or JSON member at `index`, or `index` if there is none.
qsizetype endOfSuffix(const Statement &statement, qsizetype index)
{
    if (statement.at(index).is("["))
        return endOfConstantBracket(statement, index);
    if (statement.at(index).is("-") && statement.at(index + 1).is(">")) {
        const qsizetype member = index + (statement.at(index + 2).is(">") ? 3 : 2);
        const Token::Type type = statement.at(member).type;
        return type == Token::String || type == Token::Number ? member + 1 : index;
    }
    if (!statement.at(index).is("::") || !isPlainTypeAt(statement, index + 1))
        return index;
    const qsizetype next = index + (statement.at(index + 2).is("precision") ? 3 : 2);
    return statement.at(next).is("(") ? endOfConstantBracket(statement, next) : next;
}

/// The token after the constant operand that starts at `from`, or `from` if none does.
qsizetype endOfOperand(const Statement &statement, qsizetype from)
{
    qsizetype start = from;
    while (statement.at(start).isOneOf({"+", "-"}))
        ++start;
    start += isPureCallAt(statement, start) ? 1 : 0;
    const Token &token = statement.at(start);
    const bool isAtom =
        token.type == Token::Marker || token.type == Token::Number || token.type == Token::String;
    qsizetype end =
        token.isOneOf({"(", "case"}) ? endOfConstantBracket(statement, start) : start + (isAtom ? 1 : 0);
    if (end == start)
        return from;
    while (endOfSuffix(statement, end) > end)
        end = endOfSuffix(statement, end);
    return end;
}

/// The constant expression that starts at `from`. It is empty if an operator could take it apart.
TokenSpan constantExpressionAt(const Statement &statement, qsizetype from)
{
    const Token &first = statement.at(from);
    const Token &before = statement.at(from - 1);
    const bool followsOperand =
        before.type == Token::Symbol
            ? before.isOneOf({")", "]"})
            : !before.isOneOf({"select", "where", "and", "or", "when", "then", "else"});
    if (before.is(".") || (first.is("(") && !isGroupingBracket(statement, from))
        || (first.isOneOf({"+", "-"}) && followsOperand))
        return {};
    const qsizetype firstEnd = endOfOperand(statement, from);
    qsizetype to = firstEnd;
    while (to > from && isFormulaOperator(statement.at(to)) && endOfOperand(statement, to + 1) > to + 1)
        to = endOfOperand(statement, to + 1);
    if (isFormulaOperator(before) || isFormulaOperator(statement.at(to)) || before.is("interval")
        || statement.at(to).is("::"))
        to = firstEnd;
    // What is inside brackets is found by itself.
    const bool isBracket = first.is("(") && to == closingOf(statement, from) + 1;
    return isBracket || statement.at(to).isOneOf({"[", "."}) ? TokenSpan() : TokenSpan{from, to};
}

Formula::Fraction fractionOf(const Statement &statement, TokenSpan span)
{
    const bool isCastCall = statement.at(span.from).isOneOf({"cast", "try_cast"});
    if (endOfOperand(statement, span.from) == span.to
        && isIntegerTypeName(statement.at(span.to - (isCastCall ? 2 : 1))))
        return Formula::Never;
    for (qsizetype i = span.from; i < span.to; ++i) {
        const Token &token = statement.at(i);
        const bool isWhole = token.type == Token::Number && std::ranges::all_of(token.text, [](QChar letter) {
                                 return letter.isDigit();
                             });
        if (!isWhole && token.type != Token::Marker
            && !token.isOneOf({"+", "-", "*", "%", "(", ")", ",", "abs", "coalesce", "greatest", "ifnull",
                               "least", "nullif", "null"}))
            return Formula::Possible;
    }
    return Formula::OnlyFromMarkers;
}

} // namespace

QList<Formula> formulasIn(const Statement &statement)
{
    QList<Formula> formulas;
    for (qsizetype i = 0; i < statement.size(); ++i) {
        const TokenSpan span = constantExpressionAt(statement, i);
        if (span.size() < 2)
            continue;
        if (std::ranges::count(statement.tokens.sliced(span.from, span.size()), Token::Marker, &Token::type)
            > 0)
            formulas.append({span, fractionOf(statement, span)});
        i = span.to - 1;
    }
    return formulas;
}

} // namespace rowcall
