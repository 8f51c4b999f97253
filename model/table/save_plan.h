#pragma once

#include "model/table/table_edits.h"
#include "model/warehouse/warehouse.h"

namespace rowcall {

struct SaveStep
{
    QString sql;
    Bindings bindings;
};

/// The statements that carry out `edits`, column changes first. Throws for a cell that does not fit its
/// column.
QList<SaveStep> planSave(const TableName &table, const TableEdits &edits);

/// The plan as a script to read or to run, with its values written out.
QString describeSave(const QList<SaveStep> &steps);

} // namespace rowcall
