#pragma once

#include "model/warehouse/catalog.h"

namespace rowcall {

/// The words that can follow the SQL text `before`: after a dot, what the name in front of it holds;
/// otherwise the columns of the tables in `all`, the catalog's names, and keywords. None inside a string or
/// comment.
QStringList sqlCompletions(const Catalog &catalog, const QString &before, const QString &all);

} // namespace rowcall
