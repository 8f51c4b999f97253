#include "model/table/row_locations.h"

#include "model/data/row_key.h"
#include "model/data/wording.h"

#include <numeric>

namespace rowcall {

QString describeRow(const TextRow &row)
{
    QStringList cells;
    for (const CellText &cell : row)
        cells << cell.value_or("NULL");
    return abridged(cells.join(", "), 80);
}

Error columnsChangedElsewhere()
{
    return Error(Tr::tr(
        "The table's columns were changed elsewhere. Copy what you need of your edits, then discard them."));
}

void RowLocations::compare(qint64 id, const TextRow &present)
{
    if (lost[id].original == present)
        found.insert(id, lost.take(id));
    else
        replacements.insert(id, present);
}

void RowLocations::seekByValue(const std::function<void(const Visitor &)> &scan)
{
    if (lost.isEmpty())
        return;
    QList<qsizetype> everyColumn(lost.first().original.size());
    std::iota(everyColumn.begin(), everyColumn.end(), 0);
    QMultiHash<QByteArray, qint64> sought;
    for (const auto [id, row] : lost.asKeyValueRange())
        sought.insert(rowKey(row.original, everyColumn), id);
    scan([&](qint64 id, const TextRow &row) {
        const QByteArray key = rowKey(row, everyColumn);
        if (sought.contains(key) && !found.contains(id))
            found.insert(id, lost.take(sought.take(key)));
    });
}

void RowLocations::refuseLost() const
{
    if (!lost.isEmpty()) {
        throw RowConflict(
            Tr::tr("%Ln row(s) that you edited were changed or deleted elsewhere (%1).", nullptr, lost.size())
                .arg(describeRow(lost.first().original)));
    }
}

} // namespace rowcall
