#include "model/table/table_reader.h"

namespace rowcall {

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
