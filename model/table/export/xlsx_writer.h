#pragma once

#include "model/table/export/export_sheet.h"

namespace rowcall {

/// Writes a workbook. A value that Excel would round or misread is written as text.
void writeXlsx(const QList<ExportSheet> &sheets, const QString &path, const std::stop_token &stop);

} // namespace rowcall
