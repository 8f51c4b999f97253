#include "model/sql/identifier_clause.h"

#include "model/data/value_text.h"

namespace rowcall {
namespace {

// A table may be called "identifier": its column list has bare words and no marker.
bool isNameExpression(const Statement &expression)
{
    bool hasString = false;
    bool hasBareWord = false;
    for (qsizetype i = 0; i < expression.size(); ++i) {
        const Token &token = expression.at(i);
        if (token.type == Token::Marker)
            return true;
        hasString |= token.type == Token::String;
        hasBareWord |= token.isName() && !expression.at(i + 1).is("(");
    }
    return hasString && !hasBareWord;
}

QString quotedNameOf(const Statement &expression, const ExpressionEvaluator &evaluate, const NameStyle &style)
{
    const Value name = evaluate(expression);
    if (name.isNull())
        throw Error(Tr::tr("IDENTIFIER needs a name, but its value is NULL."));
    return style.quoted(parseName(toText(name), style.folding));
}

} // namespace

Statement resolveIdentifiers(const Statement &statement, const ExpressionEvaluator &evaluate,
                             const NameStyle &style)
{
    Statement resolved;
    qsizetype copied = 0;
    for (qsizetype i = 0; i < statement.size(); ++i) {
        if (!statement.at(i).is("identifier") || !statement.at(i + 1).is("("))
            continue;
        const qsizetype close = statement.closing(i + 1);
        if (close < 0 || !isNameExpression(statement.slice(i + 2, close)))
            continue;
        const qsizetype position = statement.at(i).position;
        resolved.append(statement.slice(copied, i));
        try {
            const qsizetype start = resolved.size();
            resolved.append(quotedNameOf(statement.slice(i + 2, close), evaluate, style), position);
            resolved.gaps[start] += statement.gaps[i];
        } catch (const Error &error) {
            throw error.atPosition(position);
        }
        i = close;
        copied = close + 1;
    }
    if (copied == 0)
        return statement;
    resolved.append(statement.slice(copied, statement.size()));
    return resolved;
}

} // namespace rowcall
