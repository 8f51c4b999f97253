#pragma once

#include "model/table/import/workbook/workbook.h"

namespace rowcall {

/// The format of Excel 97 to 2003, as [MS-XLS] describes it.
std::unique_ptr<Workbook> openXls(const QString &path);

} // namespace rowcall
