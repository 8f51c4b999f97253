#include "model/table/table_saver.h"

#include "model/table/local/local_save_plan.h"
#include "model/table/local/local_table_saver.h"
#include "model/table/server/server_table.h"

namespace rowcall {

void saveTable(Warehouse &warehouse, const TableName &table, const TableEdits &edits,
               const std::stop_token &stop)
{
    if (auto *server = dynamic_cast<ServerWarehouse *>(&warehouse))
        ServerTable(*server, table, stop).save(edits);
    else
        saveLocalTable(warehouse, table, edits);
}

QString saveScript(Warehouse &warehouse, const TableName &table, const TableEdits &edits)
{
    auto *server = dynamic_cast<ServerWarehouse *>(&warehouse);
    return describeSave(server ? ServerTable(*server, table, {}).plan(edits) : planLocalSave(table, edits));
}

TableEdits rebased(Warehouse &warehouse, const TableName &table, const TableEdits &edits,
                   const std::stop_token &stop)
{
    auto *server = dynamic_cast<ServerWarehouse *>(&warehouse);
    const Whereabouts rows =
        server ? ServerTable(*server, table, stop).locate(edits) : locateLocalRows(warehouse, table, edits);
    TableEdits result = edits;
    result.changed = rows.found;
    for (const auto [id, row] : rows.lost.asKeyValueRange()) {
        if (rows.usurpers.contains(id) && !result.changed.contains(id)) {
            result.changed.insert(id, {rows.usurpers[id], row.cells, row.deleted});
        } else if (!row.deleted) {
            EditedCells &cells = result.added.emplace_back();
            for (int column = 0; column < edits.columns.size(); ++column)
                cells.insert(column, edits.cellOf(row, column));
        }
    }
    return result;
}

} // namespace rowcall
