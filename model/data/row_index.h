#pragma once

#include "model/data/row_key.h"
#include "model/data/row_set.h"

#include <stop_token>

namespace rowcall {

/// Finds the rows of a RowSet by their values in the key's columns, as rowKey() compares them. It keeps no
/// copy of the values, and takes about 20 bytes a row. Copies share their memory.
class RowIndex
{
public:
    RowIndex() = default;
    /// With no `key`, all values count. Throws if the rows lack a column of the key. If it is stopped, it
    /// finds nothing.
    explicit RowIndex(RowSet rows, const QStringList &key = {}, const std::stop_token &stop = {});

    /// The first two rows with one key, if there are any. It reads no further than the second.
    static std::optional<std::pair<qsizetype, qsizetype>>
    firstRepeat(const RowSet &rows, const QStringList &key, const std::stop_token &stop = {});

    /// The first row with `key`, which rowKey() has made from the key's columns; or -1.
    qsizetype find(const QByteArray &key) const;
    /// Like find(), but gives each row only once. That pairs rows of equal keys in their order.
    qsizetype take(const QByteArray &key);

    /// The first row that has the same key as `row`, which may be itself.
    qsizetype firstLike(qsizetype row) const { return m_first.at(row); }
    /// The next row that has the same key as `row`, or -1.
    qsizetype nextLike(qsizetype row) const { return m_next.at(row); }
    /// Whether no two rows have the same key.
    bool isUnique() const { return m_isUnique; }
    QByteArray keyOf(qsizetype row) const { return rowKey(m_rows.row(row), m_columns); }

private:
    void prepare(RowSet rows, const QStringList &key);
    /// Gives the first row with the same key.
    int insert(int row);
    /// The slot that holds `key`, or the free one where it belongs.
    qsizetype slotOf(const QByteArray &key, quint32 hash) const;

    RowSet m_rows;
    QList<qsizetype> m_columns;
    QList<int> m_slots; ///< A hash table with linear probing: the first row of each key, or -1.
    QList<quint32> m_hashes;
    QList<int> m_first;
    QList<int> m_next;
    QList<int> m_untaken; ///< At the first row of each key, the next that take() gives.
    bool m_isUnique = true;
};

/// The first of `rows` that agrees with `values` in their SharedColumns; -1 if there is none. For one
/// question, this is quicker than an index.
qsizetype findRow(const RowSet &rows, const QStringList &columns, const TextRow &values,
                  const QStringList &key);

} // namespace rowcall
