#pragma once

#include "model/warehouse/server/server_session.h"

namespace rowcall {

/// See Session::append().
void insertRows(ServerSession &session, const TableName &table, const RowSet &rows,
                const std::stop_token &stop);

} // namespace rowcall
