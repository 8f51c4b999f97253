#pragma once

#include "model/warehouse/odbc/odbc_statement.h"

namespace rowcall {

/// The tables and views of a catalog, by default the connection's current one. With a `table`, only those of
/// that name, with their keys. Without a `schema`, PostgreSQL's driver looks for it only in the current one.
/// Leaves the defaults to the caller.
QList<CatalogEntry> readOdbcTables(SQLHDBC connection, const QString &catalog, const QString &table,
                                   const std::stop_token &stop, const QString &schema = {});

} // namespace rowcall
