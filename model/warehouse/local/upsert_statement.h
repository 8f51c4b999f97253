#pragma once

#include "model/sql/token_span.h"

#include <optional>

namespace rowcall {

/// An INSERT OR REPLACE, or an INSERT … ON CONFLICT DO UPDATE, of more than one row. Of rows with the same
/// key, DuckDB keeps any one and drops the others.
class UpsertStatement
{
public:
    /// Nothing for any other statement.
    static std::optional<UpsertStatement> read(const Statement &statement);

    /// The name of the table.
    const Statement &target() const { return m_target; }

    /// A query that has a row if different rows of the source have the same key. It does not bind if the
    /// source leaves the key to a default. `columns` and `key` are the table's.
    Statement rowsWithOneKey(const QStringList &columns, const QStringList &key) const;

private:
    Statement m_commonTables;
    Statement m_target;
    Statement m_source;
    bool m_isByName = false;
    QStringList m_columns;
    QStringList m_key;
};

} // namespace rowcall
