#pragma once

#include <QStringList>

#include <functional>

namespace rowcall::test {

double millisecondsOf(const std::function<void()> &work);

/// What Rowcall is measured against: two threads of prepared statements that record nothing, from connecting
/// to disconnecting. `sql` has the markers :kind and :low.
double bareLoopMilliseconds(const QString &path, int iterations, QString sql);
double barePostgresLoopMilliseconds(int port, int iterations, QString sql);

/// Runs each statement by itself on a new DuckDB file, from opening to closing it.
double bareStatementsMilliseconds(const QString &path, const QStringList &statements);

/// Reads the table through a binary COPY, and keeps nothing.
double barePostgresCopyMilliseconds(int port, const QString &table);

} // namespace rowcall::test
