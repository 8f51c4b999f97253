#pragma once

#include "model/table/import/import_source.h"

namespace rowcall {

enum class ImportMode { Append, Replace, Update };

struct ImportTarget
{
    TableName table;
    Fields columns; ///< None if the table is yet to be created.
    ImportMode mode = ImportMode::Append;
    QStringList keys; ///< For Update: rows that agree in these are updated, and the others added.

    /// Throws if `name` is no name, or is a view's.
    static ImportTarget named(const QString &name, Warehouse &warehouse);
};

/// Writes all rows in one transaction, or throws, naming the line at fault, and writes none.
void importRows(const ImportSource &source, const ImportTarget &target, Warehouse &warehouse,
                const std::stop_token &stop = {});

} // namespace rowcall
