#pragma once

#include "model/table/import/import_target.h"

namespace rowcall {

/// If not, CREATE and ALTER would commit the open transaction.
bool changesTablesInTransactions(Dialect dialect);

/// Creates an import's table, or changes its columns to suit a file. A type that was guessed from a file's
/// values is marked by a comment on its column, and only such a one is widened unasked.
class TableShaper
{
public:
    TableShaper(const ImportTarget &target, Transaction &transaction, std::stop_token stop);

    void create(const Fields &columns, const QStringList &guessed) const;
    /// Adds those of `columns` that the table lacks, and widens those that have another type there.
    void adapt(const Fields &columns, const QStringList &guessed) const;
    bool hasGuessedType(const Field &stored) const;

private:
    bool hasMarks() const;
    QString definitionOf(const Field &column, bool isGuessed) const;
    void markAsGuessed(const Field &column) const;
    SqlResult run(const QString &sql) const { return m_target.run(m_transaction, sql, m_stop); }

    const ImportTarget &m_target;
    Transaction &m_transaction;
    std::stop_token m_stop;
};

} // namespace rowcall
