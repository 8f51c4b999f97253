#pragma once

#include "model/data/value.h"
#include "model/sql/names.h"
#include "model/sql/script.h"

#include <functional>

namespace rowcall {

/// Gives the value of an expression over literals and markers.
using ExpressionEvaluator = std::function<Value(const Statement &expression)>;

/// Replaces each IDENTIFIER(expression) with the quoted name that the expression spells.
Statement resolveIdentifiers(const Statement &statement, const ExpressionEvaluator &evaluate,
                             const NameStyle &style = {});

} // namespace rowcall
