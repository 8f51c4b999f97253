#pragma once

#include "model/table/import/import_options.h"
#include "model/table/import/workbook/sheet_text.h"

namespace rowcall {

/// Decodes a CSV file. It settles the encoding, and the separator if the file names that.
SheetText readDelimitedFile(const QString &path, ImportOptions &options);

} // namespace rowcall
