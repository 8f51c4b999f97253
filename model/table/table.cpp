#include "model/table/table.h"

namespace rowcall {

TableEdits rebased(Table &table, const TableEdits &edits, const std::stop_token &stop)
{
    const RowLocations rows = table.locate(edits, stop);
    TableEdits result = edits;
    result.changed = rows.found;
    for (const auto [id, row] : rows.lost.asKeyValueRange()) {
        if (rows.replacements.contains(id) && !result.changed.contains(id)) {
            result.changed.insert(id, {rows.replacements[id], row.cells, row.deleted});
        } else if (!row.deleted) {
            EditedCells &cells = result.added.emplace_back();
            for (int column = 0; column < edits.columns.size(); ++column)
                cells.insert(column, edits.cellOf(row, column));
        }
    }
    return result;
}

} // namespace rowcall
