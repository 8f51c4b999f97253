#pragma once

#include "model/data/type.h"
#include "model/sql/lexer.h"

namespace rowcall {

/// The type to declare for a column that holds `type`'s values exactly. It is text where the warehouse has no
/// such type.
QString declaredTypeOn(Dialect dialect, const Type &type);

} // namespace rowcall
