#include "model/workspace/generated_catalogs.h"

#include "model/data/files.h"
#include "model/warehouse/local/local_warehouse.h"

#include <QTemporaryDir>

namespace rowcall {

void buildCatalog(const QDir &dataFolder, const QString &catalog, const QString &scriptPath)
{
    dataFolder.mkpath(".");
    const QTemporaryDir aside(dataFolder.filePath(".new-XXXXXX"));
    if (!aside.isValid())
        throw Error(Tr::tr("Rowcall cannot write to %1: %2.").arg(dataFolder.path(), aside.errorString()));
    LocalWarehouse(aside.path()).openSession()->query(readTextFile(scriptPath));
    QFile built(aside.filePath("workspace.duckdb"));
    if (!built.rename(dataFolder.filePath(catalog + ".duckdb")))
        throw Error(Tr::tr("The catalog %1 cannot be created: %2.").arg(catalog, built.errorString()));
}

void ensureSamples(const QString &dataFolder)
{
    if (!QDir(dataFolder).exists("samples.duckdb"))
        buildCatalog(dataFolder, "samples", ":/sql/samples.sql");
}

} // namespace rowcall
