#pragma once

#include "model/data/json_object.h"
#include "model/warehouse/session.h"

namespace rowcall {

/// A notebook's frame.write.saveAsTable(), on a warehouse other than Spark.
struct FrameWrite
{
    enum Mode { Create, CreateIfMissing, Append, ReplaceRows, ReplaceTable };

    QString query;
    QString table; ///< As the notebook spells it.
    Mode mode = Create;
    JsonObject newTypes; ///< By column, for a new table, where they are not the frame's own.
};

/// Runs statements as one transaction, with the frame's arguments, and gives their last rows.
using SqlRunner = std::function<RowSet(const QString &sql)>;

/// Writes all rows or none. Throws for a value that the table's column would not keep exactly.
void writeFrame(const FrameWrite &write, const SqlRunner &run, Dialect dialect, const NameStyle &style);

} // namespace rowcall
