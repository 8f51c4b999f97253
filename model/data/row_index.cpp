#include "model/data/row_index.h"

#include <QHash>

#include <bit>
#include <numeric>

namespace rowcall {

namespace {

quint32 hashOfKey(const QByteArray &key)
{
    return quint32(qHash(key, QHashSeed::globalSeed()));
}

} // namespace

RowIndex::RowIndex(RowSet rows, const QStringList &key, const std::stop_token &stop)
{
    prepare(std::move(rows), key);
    const int count = int(m_rows.rowCount());
    m_first.reserve(count);
    for (int row = 0; row < count; ++row) {
        if (stop.stop_requested()) {
            m_slots.clear();
            m_first << row;
        } else {
            m_first << insert(row);
        }
    }
    m_next.fill(-1, count);
    for (int row = count - 1; row >= 0; --row) {
        if (const int first = m_first.at(row); first != row) {
            m_next[row] = std::exchange(m_next[first], row);
            m_isUnique = false;
        }
    }
}

std::optional<std::pair<qsizetype, qsizetype>>
RowIndex::firstRepeat(const RowSet &rows, const QStringList &key, const std::stop_token &stop)
{
    RowIndex index;
    index.prepare(rows, key);
    for (int row = 0; row < rows.rowCount() && !stop.stop_requested(); ++row) {
        if (const int first = index.insert(row); first != row)
            return std::pair(first, row);
    }
    return std::nullopt;
}

qsizetype RowIndex::find(const QByteArray &key) const
{
    return m_slots.isEmpty() ? -1 : m_slots.at(slotOf(key, hashOfKey(key)));
}

qsizetype RowIndex::take(const QByteArray &key)
{
    if (m_untaken.isEmpty()) {
        m_untaken.resize(m_rows.rowCount());
        std::iota(m_untaken.begin(), m_untaken.end(), 0);
    }
    const qsizetype first = find(key);
    const int row = m_untaken.value(first, -1);
    if (row >= 0)
        m_untaken[first] = m_next.at(row);
    return row;
}

void RowIndex::prepare(RowSet rows, const QStringList &key)
{
    m_rows = std::move(rows);
    m_columns = keyPositions(namesOf(m_rows.columns()), key);
    // At least a third of the slots stays free, which keeps the probes short.
    m_slots.fill(-1, qsizetype(std::bit_ceil(size_t(m_rows.rowCount()) * 3 / 2 + 1)));
    m_hashes.reserve(m_rows.rowCount());
}

int RowIndex::insert(int row)
{
    const QByteArray key = keyOf(row);
    m_hashes << hashOfKey(key);
    int &first = m_slots[slotOf(key, m_hashes.last())];
    if (first < 0)
        first = row;
    return first;
}

qsizetype RowIndex::slotOf(const QByteArray &key, quint32 hash) const
{
    const qsizetype mask = m_slots.size() - 1;
    for (qsizetype slot = hash & mask;; slot = (slot + 1) & mask) {
        const int row = m_slots.at(slot);
        if (row < 0 || (m_hashes.at(row) == hash && keyOf(row) == key))
            return slot;
    }
}

qsizetype findRow(const RowSet &rows, const QStringList &columns, const TextRow &values,
                  const QStringList &key)
{
    const SharedColumns shared(columns, namesOf(rows.columns()), key);
    const QByteArray wanted = rowKey(values, shared.left);
    for (qsizetype row = 0; row < rows.rowCount() && !shared.names.isEmpty(); ++row) {
        if (rowKey(rows.row(row), shared.right) == wanted)
            return row;
    }
    return -1;
}

} // namespace rowcall
