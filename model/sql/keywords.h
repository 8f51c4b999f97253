#pragma once

#include <QSet>
#include <QStringList>

namespace rowcall {

/// The words that DuckDB or Databricks gives a meaning, in upper case, for highlighting and completion.
const QStringList &sqlKeywords();
bool isSqlKeyword(const QString &word);

/// The set of `words`, which are separated by spaces.
QSet<QString> wordSet(const QString &words);

} // namespace rowcall
