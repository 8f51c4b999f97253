#pragma once

#include "model/data/json_object.h"
#include "model/data/row_set.h"

namespace rowcall {

/// Rows as resources/python/rowcall_runtime/spark_rows.py encodes them: Spark's own description of the
/// "schema", and "rows".
RowSet tableFromSpark(const JsonObject &table);

/// A value for a marker of Spark SQL, which takes only plain literals as arguments.
struct SparkArgument
{
    QString expression; ///< Makes the value, in its type, from the literal that belongs at its first %1.
    Value literal;
};

SparkArgument toSparkArgument(const Value &value);

} // namespace rowcall
