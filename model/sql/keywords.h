#pragma once

#include <QStringList>

namespace rowcall {

/// The words that DuckDB or Databricks gives a meaning, in upper case, for highlighting and completion.
const QStringList &sqlKeywords();
bool isSqlKeyword(const QString &word);

} // namespace rowcall
