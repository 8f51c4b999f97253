#include "model/warehouse/local/pivot_forms.h"

#include "model/sql/names.h"
#include "model/sql/token_span.h"

namespace rowcall {
namespace {

/// Not the PIVOT (… FOR … IN …) that follows a table.
bool startsPivotAt(const Statement &statement, qsizetype index)
{
    const Token &before = statement.at(index - 1);
    return statement.at(index).isOneOf({"pivot", "pivot_wider"})
           && (!statement.at(index + 1).is("(") || index == 0 || before.isOneOf({"(", "as"})
               || statement.at(closingOf(statement, index + 1) + 1).is("on"));
}

TokenSpan turnedColumnsOf(const Statement &statement, qsizetype pivot)
{
    TokenSpan columns{pivot, pivot};
    for (qsizetype &i = columns.to; i < statement.size() && nestingChange(statement.at(i)) >= 0; ++i) {
        if (columns.from > pivot && statement.at(i).isOneOf({"using", "group", "order", "limit"}))
            break;
        if (statement.at(i).is("on"))
            columns.from = i + 1;
        i = nestingChange(statement.at(i)) > 0 ? closingOf(statement, i) : i;
    }
    return columns.from > pivot && columns.to <= statement.size() ? columns : TokenSpan();
}

} // namespace

bool hasPivotStatement(const Statement &statement)
{
    for (qsizetype i = 0; i < statement.size(); ++i) {
        if (startsPivotAt(statement, i))
            return true;
    }
    return false;
}

Statement withPlannablePivots(const Statement &statement)
{
    Statement plannable = statement;
    for (qsizetype i = 0; i < statement.size(); ++i) {
        if (!startsPivotAt(statement, i))
            continue;
        for (const TokenSpan column : splitAtCommas(statement, turnedColumnsOf(statement, i))) {
            const Token &last = statement.at(column.to - 1);
            if (column.size() == 0 || last.type == Token::Marker
                || statement.slice(column.from, column.to).findOuter("in") >= 0)
                continue;
            const QString text = last.type == Token::QuotedName ? quoteName(last.content()) : last.text;
            plannable.tokens[column.to - 1] = {Token::Word, last.position, text + " IN (NULL)"};
        }
    }
    return plannable;
}

} // namespace rowcall
