#pragma once

#include "model/warehouse/postgres/postgres_link.h"

namespace rowcall {

/// The tables and views that the user may read. With a `table`, only those of that name, with their keys.
Catalog readPostgresCatalog(PostgresLink &link, const QString &table, const std::stop_token &stop);

} // namespace rowcall
