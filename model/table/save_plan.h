#pragma once

#include "model/table/table_edits.h"
#include "model/warehouse/warehouse.h"

namespace rowcall {

struct SaveStep
{
    QString sql;
    Bindings bindings;
    TextRow row; ///< For an error to name, if the step is about one row.
};

/// Throws, naming the column, if `text` does not fit it.
Value cellValue(const EditedColumn &column, const CellText &text);

/// The plan as a script to read or to run, with its values written out.
QString describeSave(const QList<SaveStep> &steps);

} // namespace rowcall
