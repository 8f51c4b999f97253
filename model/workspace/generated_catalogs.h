#pragma once

#include <QDir>

namespace rowcall {

/// Runs a script to make a catalog in a workspace's data folder. The catalog is either whole or absent.
void buildCatalog(const QDir &dataFolder, const QString &catalog, const QString &scriptPath);

/// Generates the samples catalog, unless it is there.
void ensureSamples(const QString &dataFolder);

} // namespace rowcall
