#pragma once

#include "model/table/row_stream.h"

namespace rowcall {

/// One sheet with a header row. A value that Excel would round or misread is written as text.
void writeXlsx(const RowStream &rows, const QString &path, const std::stop_token &stop);

} // namespace rowcall
