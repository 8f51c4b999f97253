#pragma once

#include "model/table/row_stream.h"
#include "model/warehouse/warehouse.h"

namespace rowcall {

/// Creates the temporary table `name` in the session, with all rows of the stream in their order.
void stageRows(Session &session, const QString &name, const RowStream &rows, const std::stop_token &stop);

} // namespace rowcall
