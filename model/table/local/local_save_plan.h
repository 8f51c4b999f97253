#pragma once

#include "model/table/save_plan.h"

namespace rowcall {

/// The statements that carry out `edits`, column changes first. Throws for a cell that does not fit its
/// column.
QList<SaveStep> planLocalSave(const TableName &table, const TableEdits &edits);

} // namespace rowcall
