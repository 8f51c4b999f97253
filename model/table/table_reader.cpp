#include "model/table/table_reader.h"

#include "model/table/local/local_table_reader.h"
#include "model/table/server/server_table_reader.h"

namespace rowcall {

std::shared_ptr<TableReader> TableReader::open(Warehouses &warehouses, const TableName &name,
                                               const TableQuery &query, const std::stop_token &stop)
{
    Warehouse &warehouse = warehouses.warehouse(name.warehouse);
    if (auto *server = dynamic_cast<ServerWarehouse *>(&warehouse))
        return std::make_shared<ServerTableReader>(*server, name, query, stop);
    return std::make_shared<LocalTableReader>(warehouse, name, query, stop);
}

CatalogEntry existingTable(Warehouse &warehouse, const TableName &name, const std::stop_token &stop)
{
    if (const std::optional<CatalogEntry> entry = warehouse.findTable(name.parts(), stop))
        return *entry;
    throw Error(Tr::tr("The table %1 does not exist any more.").arg(name.brief()));
}

QString viewsAreReadOnly()
{
    return Tr::tr("This is a view: its rows come from a query, so they cannot be edited here.");
}

} // namespace rowcall
