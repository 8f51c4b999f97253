#pragma once

#include "model/table/import/import_source.h"
#include "model/table/import/import_target.h"
#include "model/table/import/target_writer.h"

namespace rowcall {

/// Writes a source's rows to a table in a transaction that the caller begins and ends.
class ImportWriter
{
public:
    /// All have to outlive it. Throws if the source has a problem, or lacks a key.
    ImportWriter(const ImportSource &source, const ImportTarget &target, Warehouse &warehouse,
                 Transaction &transaction, std::stop_token stop);

    /// Whether write() would leave the reading to DuckDB.
    bool scansDirectly() const;
    /// Writes that many of the first rows, and creates or changes the table for them.
    void write(qint64 rowCount);

    /// For the local warehouse, outside of a transaction: reads the rows once for any number of writes, and
    /// by Rowcall's own reading.
    void stageForRepeats();
    /// After a rollback, drops a table that had to be created outside of the transaction.
    void dropCreatedTable() { m_table.dropCreatedTable(); }

private:
    bool isUpdate() const { return m_target.mode == ImportMode::Update; }
    SqlResult run(const QString &sql, const Bindings &bindings = {}) const
    {
        return m_target.run(m_transaction, sql, m_stop, bindings);
    }

    void clearOldRows() const;
    RowStream firstRows(qint64 count) const;

    void stage(qint64 rowCount);
    void insertFrom(const QString &query, qint64 rowCount) const;

    const ImportSource &m_source;
    const ImportTarget &m_target;

    Transaction &m_transaction;
    std::stop_token m_stop;
    Fields m_columns; ///< The source's, and then the file column.
    QList<qsizetype> m_keys;
    QSet<qsizetype> m_keysWithNulls;
    bool m_staysStaged = false;
    TargetWriter m_table;
};

} // namespace rowcall
