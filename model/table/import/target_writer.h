#pragma once

#include "model/table/import/import_target.h"
#include "model/table/row_stream.h"

#include <QSet>

namespace rowcall {

/// The statements by which an import or a copy writes rows of some columns to its table, on any warehouse and
/// in a transaction that the caller begins and ends.
class TargetWriter
{
public:
    /// All have to outlive it. `columns` have the table's names.
    TargetWriter(const ImportTarget &target, const Fields &columns, Warehouse &warehouse,
                 Transaction &transaction, std::stop_token stop);

    SqlResult run(const QString &sql, const Bindings &bindings = {}) const
    {
        return m_target.run(m_transaction, sql, m_stop, bindings);
    }
    QString nameList() const;
    QString equalsOrBothNull() const;

    /// `guessed` is as for TableShaper.
    void create(const QStringList &guessed);
    /// After a rollback, drops a table that had to be created outside of the transaction.
    void dropCreatedTable();
    /// On the local warehouse, the rows have all the table's columns, in its order and types.
    void append(const RowStream &rows) const;

    /// Puts the rows into a temporary table.
    void stage(const RowStream &rows) const;
    QString stageName() const;
    void dropStage() const;
    /// Updates the rows that agree with one of `relation` in the columns at `keys`, and adds the others.
    void updateFrom(const QString &relation, const QList<qsizetype> &keys,
                    const QSet<qsizetype> &keysWithNulls) const;

private:
    void appendLocally(const TableName &table, const RowStream &rows) const;
    void appendOnServer(const TableName &table, const RowStream &rows) const;

    const ImportTarget &m_target;
    const Fields &m_columns;
    Warehouse &m_warehouse;
    Transaction &m_transaction;
    std::stop_token m_stop;
    bool m_hasCreatedOutside = false;
};

} // namespace rowcall
