#pragma once

#include "model/table/import/import_source.h"

namespace rowcall {

/// A text file or a workbook, whose cells are text until they have been surveyed.
std::shared_ptr<ImportSource> openSheet(const QString &path, const ImportOptions &options,
                                        const Fields &target, const std::stop_token &stop);

} // namespace rowcall
