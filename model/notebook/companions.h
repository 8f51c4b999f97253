#pragma once

#include <QStringList>

namespace rowcall {

/// The files that the notebook at `path` needs beside itself, directly or not: those that it runs with %run,
/// and the modules in its own folder that it imports. Paths are absolute. What cannot be found is left out.
QStringList companionsOf(const QString &path);

/// `path`, or if only that exists, `path` with a notebook's suffix: Databricks names notebooks without one.
QString withNotebookSuffix(const QString &path);

} // namespace rowcall
