#pragma once

#include "model/table/import/column_survey.h"

namespace rowcall {

/// The value of a cell in a column of `type`. Throws rather than guess or round.
Value readCell(const RawCell &cell, const Type &type, const Conventions &conventions);

/// As parseValue(), but also throws for a whole number that a floating-point `type` would round.
Value parseUnrounded(const QString &text, const Type &type);

} // namespace rowcall
