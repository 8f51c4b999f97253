#pragma once

#include "model/history/sqlite_database.h"

namespace rowcall {

/// Gives a new file the history's tables, and brings an older one up to today's format in one transaction.
/// Refuses a file of a newer format, untouched. docs/architecture.md explains the tables.
void upgradeHistory(SqliteDatabase &database);

} // namespace rowcall
