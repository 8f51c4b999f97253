#pragma once

#include "model/data/value.h"
#include "model/warehouse/duckdb/duck_handle.h"

namespace rowcall::duck {

/// The type in which DuckDB receives a value: the same, but with text in place of Other and Mixed.
Type carrierType(const Type &type);

/// DuckDB's form of that type.
LogicalType logicalTypeOf(const Type &type);
/// A value in its carrier type. Throws for a list whose items have no common type.
ValueHandle toDuckValue(const Value &value);

/// A value as a SQL literal, for statements that are planned and never run.
QString toSqlLiteral(const Value &value);

} // namespace rowcall::duck
