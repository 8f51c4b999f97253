#pragma once

#include "model/sql/token_span.h"

namespace rowcall {

bool isComparison(const Token &token);

/// The whole operand or list item that `span` is a part of, up to the nearest comma, comparison or keyword.
TokenSpan operandAround(const Statement &statement, TokenSpan span);

/// The call or CASE that gives the value of `operand` as its own, as coalesce does, or the brackets around
/// it.
std::optional<TokenSpan> expressionThatPassesOn(const Statement &statement, TokenSpan operand);

/// The token that opens the list which the one at `index` is in: a bracket or a clause's keyword.
qsizetype leadOf(const Statement &statement, qsizetype index);

/// The name of a table that starts at `index`, past such words as ONLY; empty if there is none.
TokenSpan tableNameAt(const Statement &statement, qsizetype index);

/// Whether its words show that a SELECT or VALUES gives no more than one row.
bool givesOneRow(const Statement &query);

} // namespace rowcall
