#pragma once

#include "model/data/row_set.h"

namespace rowcall {

/// The columns of all `parts`, matched by name, each in a type that holds all its values. A part in which a
/// column has no value has no say in its type.
Fields unionOfColumns(const QList<RowSet> &parts);

/// `value` in the type that unionOfColumns() gave for its column.
Value inUnionType(const Value &value, const Type &type);

} // namespace rowcall
