#pragma once

#include "model/table/import/import_source.h"

namespace rowcall {

// Files whose values have types of their own.
std::shared_ptr<ImportSource> openParquet(const QString &path, const ImportOptions &options,
                                          const Fields &target, Warehouse &local);
/// An array of objects, or one object a line.
std::shared_ptr<ImportSource> openJson(const QString &path, const ImportOptions &options,
                                       const Fields &target);

} // namespace rowcall
