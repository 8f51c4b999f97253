#pragma once

#include "model/sql/script.h"

namespace rowcall {

/// Splits the tokens of a whole script where that database ends a statement.
QList<Statement> statementsIn(const Statement &script, Dialect dialect);

} // namespace rowcall
