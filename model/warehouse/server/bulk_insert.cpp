#include "model/warehouse/server/bulk_insert.h"

namespace rowcall {

void insertRows(ServerSession &, const TableName &, const RowSet &, const std::stop_token &)
{
    throw Error(Tr::tr("Rows can be loaded in bulk only into the local warehouse."));
}

} // namespace rowcall
