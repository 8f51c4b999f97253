#pragma once

#include "model/warehouse/odbc/odbc_statement.h"

namespace rowcall {

/// The tables and views of the connection's current catalog. With a `table`, only those of that name, with
/// their keys. Leaves the defaults to the caller.
QList<CatalogEntry> readOdbcTables(SQLHDBC connection, const QString &table, const std::stop_token &stop);

} // namespace rowcall
