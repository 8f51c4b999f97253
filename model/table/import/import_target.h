#pragma once

#include "model/warehouse/warehouse.h"

namespace rowcall {

enum class ImportMode { Append, Replace, Update };

/// The words for the modes, in their order.
QStringList importModeWords();

/// The table that an import writes to, and how.
struct ImportTarget
{
    TableName table;
    Fields columns; ///< None if the table is yet to be created.
    ImportMode mode = ImportMode::Append;
    QStringList keys; ///< For Update: rows that agree in these are updated, and the others added.
    /// If there is one, each row gets `fileTag` in this column, and takes the place of those that had it.
    QString fileColumn;
    QString fileTag;

    Dialect dialect = Dialect::DuckDb;
    NameStyle names;
    bool hasSchema = true;
    QList<CatalogColumn> declared; ///< The columns whose types' own names may say more.

    /// Throws if `name` is no name, or is a view's.
    static ImportTarget named(const QString &name, Warehouse &warehouse, const std::stop_token &stop = {});

    /// The same without `columns`. It does not wait for a transaction that has locked the table.
    static ImportTarget located(const QString &name, Warehouse &warehouse, const std::stop_token &stop);

    bool isLocal() const { return dialect == Dialect::DuckDb; }
    QString quotedTable() const { return names.quoted(table.parts()); }
    QString quoted(const QString &name) const { return names.quoted({name}); }
    SqlResult run(Transaction &transaction, const QString &sql, const std::stop_token &stop,
                  const Bindings &bindings = {}) const
    {
        return transaction.run(Script(sql, dialect), bindings, stop);
    }
};

} // namespace rowcall
