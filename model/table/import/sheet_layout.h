#pragma once

#include "model/data/type.h"
#include "model/table/import/import_options.h"
#include "model/table/import/workbook/sheet_text.h"

namespace rowcall {

/// The separator under which the first lines are most alike.
char detectSeparator(const SheetText &sheet);

/// The line that has the column names, past any title. `target` helps if it is known. Throws if it is in
/// doubt.
int detectHeaderLine(const SheetText &sheet, const ImportOptions &options, const Fields &target);

/// The separator in `options`, unless the header has none of it: then the file has one column, and it is part
/// of the values.
char separatorUnderHeader(const SheetText &sheet, const ImportOptions &options);

/// The line under the header if that has units such as kg, or else 0.
int detectUnitsLine(const SheetText &sheet, const ImportOptions &options);

/// Whether `row` is a line drawn with dashes or equals signs.
bool isRuledLine(const RawRow &row);

} // namespace rowcall
