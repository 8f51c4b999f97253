#pragma once

#include "model/history/records.h"
#include "model/warehouse/warehouse.h"

namespace rowcall {

class Workspace;

/// The input of one iteration, and the table that it came from.
struct FixableInput
{
    QList<RowSet> versions; ///< As the lookup gave it, and after each fix.
    std::optional<TableName> controlTable;

    const RowSet &row() const { return versions.last(); }
};

FixableInput readFixableInput(Workspace &workspace, const RunRecord &run, const TaskRecord &loop, int number);

/// Makes the same fix in the input's control table. Throws, changing nothing, if its row cannot be told.
void writeFixBack(Workspace &workspace, const FixableInput &input, const RowSet &fixed);

} // namespace rowcall
