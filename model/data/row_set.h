#pragma once

#include "model/data/value.h"

#include <span>

namespace rowcall {

/// Rows of typed columns, packed into one buffer so that millions fit. Copies share the buffer.
class RowSet
{
public:
    RowSet() = default;
    explicit RowSet(Fields columns);

    const Fields &columns() const { return m_rowType.fields(); }
    qsizetype rowCount() const { return m_rowStarts.size(); }
    qsizetype byteSize() const { return m_cells.size(); }

    /// Each of `cells` is NULL or of its column's type.
    void append(std::span<const Value> cells);
    /// `rows` has the same columns.
    void append(const RowSet &rows);

    Value cell(qsizetype row, qsizetype column) const;
    Values row(qsizetype row) const;
    /// A row as a struct.
    Value record(qsizetype row) const;
    /// All rows as a list of structs.
    Value toList() const;

    /// The cells in their packed form. That form is stored, so it must stay readable.
    const QByteArray &packed() const { return m_cells; }
    static RowSet fromPacked(Fields columns, QByteArray cells);

    bool operator==(const RowSet &) const = default;

private:
    Type m_rowType;
    QByteArray m_cells;
    QList<qsizetype> m_rowStarts;
};

/// Throws if `rows` is more than a task may return.
void checkOutputLimits(const RowSet &rows);
void checkOutputLimits(qint64 rowCount, qint64 byteSize);

} // namespace rowcall
