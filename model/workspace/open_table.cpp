#include "model/workspace/open_table.h"

#include "model/table/local/local_table.h"
#include "model/table/server/server_table.h"
#include "model/warehouse/local/local_warehouse.h"
#include "model/workspace/workspace.h"

namespace rowcall {

std::unique_ptr<Table> openTable(Workspace &workspace, const TableName &name)
{
    if (!name.isLocal())
        return std::make_unique<ServerTable>(workspace.servers().warehouse(name.warehouse), name);
    return std::make_unique<LocalTable>(static_cast<LocalWarehouse &>(workspace.warehouse(localWarehouseId)),
                                        name);
}

} // namespace rowcall
