#include "model/history/comparison.h"

#include "model/data/row_key.h"
#include "model/data/value_text.h"

#include <QSet>

namespace rowcall {
namespace {

/// One side of a comparison, seen with the columns of both.
class Side
{
public:
    Side(const RowSet &rows, const Fields &columns)
        : m_rows(rows)
        , m_columns(columns)
    {
        for (const Field &column : columns)
            m_places << indexOf(rows.columns(), column.name);
    }

    /// All NULL for the row -1.
    Values cellsOf(qsizetype row) const
    {
        const Values own = row < 0 ? Values() : m_rows.row(row);
        Values cells(m_columns.size());
        for (qsizetype i = 0; row >= 0 && i < m_columns.size(); ++i)
            cells[i] = m_places[i] < 0 ? Value() : converted(own[m_places[i]], m_columns[i].type);
        return cells;
    }

    QByteArray keyOf(qsizetype row, qsizetype keyCount) const
    {
        QList<qsizetype> keys(keyCount);
        std::iota(keys.begin(), keys.end(), 0);
        return rowKey(toTextRow(cellsOf(row)), keys);
    }

private:
    const RowSet &m_rows;
    Fields m_columns;
    QList<qsizetype> m_places;
};

/// The keys come first.
Fields columnsOfBoth(const RowSet &before, const RowSet &after, const QStringList &keys)
{
    Fields columns;
    for (const QString &key : keys)
        columns.append({key});
    for (const Field &field : after.columns() + before.columns()) {
        if (const qsizetype known = indexOf(columns, field.name); known >= 0)
            columns[known].type = typeForBoth(columns[known].type, field.type);
        else
            columns << field;
    }
    return columns;
}

bool tellsRowsApart(const RowSet &rows, const QStringList &keys)
{
    const Side side(rows, columnsOfBoth(rows, rows, keys).first(keys.size()));
    QSet<QByteArray> seen;
    for (qsizetype row = 0; row < rows.rowCount() && seen.size() == row; ++row)
        seen.insert(side.keyOf(row, keys.size()));
    return seen.size() == rows.rowCount();
}

/// For each row of `after` its partner in `before` or -1, and then those of `before` that have none.
QList<std::pair<qsizetype, qsizetype>> pairRows(const Side &before, qsizetype beforeCount, const Side &after,
                                                qsizetype afterCount, qsizetype keyCount)
{
    // The rows of one key form a chain, from the first that has no partner yet.
    QHash<QByteArray, qsizetype> firstFree;
    QList<qsizetype> nextOfKey(beforeCount);
    for (qsizetype row = beforeCount - 1; row >= 0; --row) {
        const QByteArray key = before.keyOf(row, keyCount);
        nextOfKey[row] = firstFree.value(key, -1);
        firstFree[key] = row;
    }
    QList<std::pair<qsizetype, qsizetype>> pairs;
    std::vector<bool> isPaired(beforeCount);
    for (qsizetype row = 0; row < afterCount; ++row) {
        const QByteArray key = after.keyOf(row, keyCount);
        const qsizetype partner = firstFree.value(key, -1);
        if (partner >= 0) {
            firstFree[key] = nextOfKey[partner];
            isPaired[partner] = true;
        }
        pairs.append({partner, row});
    }
    for (qsizetype row = 0; row < beforeCount; ++row) {
        if (!isPaired[row])
            pairs.append({row, -1});
    }
    return pairs;
}

} // namespace

QStringList possibleKeys(const CombinedResult &before, const CombinedResult &after)
{
    QStringList names = namesOf(after.rows.columns().mid(0, after.statusColumn));
    names.removeIf([&before](const QString &name) { return indexOf(before.rows.columns(), name) < 0; });
    return names;
}

QStringList likelyKeys(const CombinedResult &before, const CombinedResult &after)
{
    QStringList keys;
    for (const QString &name : possibleKeys(before, after)) {
        const qsizetype column = indexOf(after.rows.columns(), name);
        if (column >= after.inputColumns && after.rows.columns().at(column).type.isNumber())
            break;
        keys << name;
        if (tellsRowsApart(before.rows, keys) && tellsRowsApart(after.rows, keys))
            break;
    }
    return keys;
}

Comparison compareResults(const RowSet &before, const RowSet &after, const QStringList &keys)
{
    const Fields columns = columnsOfBoth(before, after, keys);
    const Side old(before, columns);
    const Side young(after, columns);
    Comparison comparison{.keyCount = keys.size()};
    QList<std::pair<qsizetype, qsizetype>> different;
    std::vector<bool> columnDiffers(columns.size());
    for (const auto &[from, to] : pairRows(old, before.rowCount(), young, after.rowCount(), keys.size())) {
        const TextRow was = toTextRow(old.cellsOf(from));
        const TextRow is = toTextRow(young.cellsOf(to));
        if (from >= 0 && to >= 0 && was == is) {
            ++comparison.unchanged;
            continue;
        }
        for (qsizetype column = keys.size(); column < columns.size(); ++column)
            columnDiffers[column] = columnDiffers[column] || was[column] != is[column];
        different.append({from, to});
        comparison.changes << (from < 0 ? Comparison::Added
                               : to < 0 ? Comparison::Removed
                                        : Comparison::Changed);
    }

    Fields shown = columns.first(keys.size());
    for (qsizetype column = keys.size(); column < columns.size(); ++column) {
        if (columnDiffers[column])
            shown += Fields{{columns[column].name + " before", columns[column].type},
                            {columns[column].name + " after", columns[column].type}};
    }
    comparison.rows = RowSet(shown);
    for (const auto &[from, to] : std::as_const(different)) {
        const Values was = old.cellsOf(from);
        const Values is = young.cellsOf(to);
        const Values &either = to < 0 ? was : is;
        Values cells(either.begin(), either.begin() + keys.size());
        for (qsizetype column = keys.size(); column < columns.size(); ++column) {
            if (columnDiffers[column])
                cells.insert(cells.end(), {was[column], is[column]});
        }
        comparison.rows.append(cells);
    }
    return comparison;
}

} // namespace rowcall
