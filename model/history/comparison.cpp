#include "model/history/comparison.h"

#include "model/data/row_index.h"
#include "model/data/value_text.h"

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

    /// The first `keyCount` columns of every row.
    RowSet keys(qsizetype keyCount) const
    {
        const Side narrow(m_rows, m_columns.first(keyCount));
        RowSet keys(narrow.m_columns);
        for (qsizetype row = 0; row < m_rows.rowCount(); ++row)
            keys.append(narrow.cellsOf(row));
        return keys;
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

/// For each row of `after` its partner in `before` or -1, and then those of `before` that have none.
QList<std::pair<qsizetype, qsizetype>> pairRows(const RowSet &before, const RowSet &after)
{
    RowIndex index(before);
    const QList<qsizetype> columns = keyPositions(namesOf(after.columns()), {});
    QList<std::pair<qsizetype, qsizetype>> pairs;
    std::vector<bool> isPaired(before.rowCount());
    for (qsizetype row = 0; row < after.rowCount(); ++row) {
        const qsizetype partner = index.take(rowKey(after.row(row), columns));
        if (partner >= 0)
            isPaired[partner] = true;
        pairs.append({partner, row});
    }
    for (qsizetype row = 0; row < before.rowCount(); ++row) {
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

QStringList likelyKeys(const CombinedResult &before, const CombinedResult &after, const QStringList &loopKey)
{
    const QStringList possible = possibleKeys(before, after);
    const QStringList inputs = namesOf(after.rows.columns().first(after.inputColumns));
    QStringList keys;
    for (const QString &name : loopKey)
        keys += SharedColumns({name, "input_" + name}, inputs).names.mid(0, 1);
    if (keys.size() < loopKey.size() || SharedColumns(keys, possible).names.size() < keys.size())
        keys.clear();
    const bool followsLoopKey = !keys.isEmpty();

    for (const QString &name : possible) {
        const bool isInput = inputs.contains(name);
        if (isInput && followsLoopKey)
            continue;
        const bool isMeasure =
            !isInput && after.rows.columns().at(indexOf(after.rows.columns(), name)).type.isNumber();
        if (isMeasure
            || (!keys.isEmpty() && !RowIndex::firstRepeat(before.rows, keys)
                && !RowIndex::firstRepeat(after.rows, keys)))
            break;
        keys << name;
    }
    return keys;
}

Comparison compareResults(const RowSet &before, const RowSet &after, const QStringList &keys)
{
    const Fields columns = columnsOfBoth(before, after, keys);
    const Side earlier(before, columns);
    const Side later(after, columns);
    Comparison comparison{.keyCount = keys.size()};
    QList<std::pair<qsizetype, qsizetype>> different;
    std::vector<bool> columnDiffers(columns.size());
    for (const auto &[from, to] : pairRows(earlier.keys(keys.size()), later.keys(keys.size()))) {
        const TextRow was = toTextRow(earlier.cellsOf(from));
        const TextRow is = toTextRow(later.cellsOf(to));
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
        const Values was = earlier.cellsOf(from);
        const Values is = later.cellsOf(to);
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
