#include "model/starters/new_workspace.h"

#include "model/data/files.h"
#include "model/data/json.h"
#include "model/data/time_zone.h"
#include "model/workspace/generated_catalogs.h"
#include "model/workspace/trust.h"
#include "model/workspace/workspace.h"

#include <QStandardPaths>

namespace rowcall {
namespace {

constexpr auto tutorialFiles = ":/tutorial";

} // namespace

void createWorkspace(const QString &folder, WorkspaceContent content)
{
    const QDir root(folder);
    if (Workspace::existsAt(folder))
        throw Error(Tr::tr("%1 is a workspace already.").arg(folder));
    // Jobs or data that are there already may be someone else's.
    const bool isAllOurs =
        !root.exists("jobs") && !root.exists(Workspace::dataFolder) && !root.exists(Workspace::privateFolder);
    const bool withTutorial = content == WorkspaceContent::Tutorial;
    const QStringList paths =
        withTutorial ? filesUnder(tutorialFiles) << "data/workspace.duckdb" : QStringList();
    for (const QString &path : paths) {
        if (root.exists(path))
            throw Error(
                Tr::tr("%1 exists already, and the tutorial would replace it.").arg(root.filePath(path)));
    }
    if (!root.mkpath("jobs") || !root.mkpath("queries"))
        throw Error(Tr::tr("Rowcall cannot create folders in %1.").arg(folder));

    ensureSamples(root.absoluteFilePath(Workspace::dataFolder));
    JsonObject settings;
    settings.set("format", Value::integer(WorkspaceSettings::format));
    settings.setText(WorkspaceSettings::timeZoneKey, computerTimeZoneName());
    if (withTutorial) {
        buildCatalog(root.absoluteFilePath(Workspace::dataFolder), "workspace", ":/sql/control_table.sql");
        for (const QString &path : filesUnder(tutorialFiles))
            writeTextFile(root.filePath(path), readTextFile(QDir(tutorialFiles).filePath(path)));
    }
    if (!root.exists(".gitignore"))
        writeTextFile(root.filePath(".gitignore"), "/.rowcall/\n/data/samples.duckdb\n/data/*.tmp/\n");
    settings.set("warehouses", Value::record({}));
    writeTextFile(root.filePath(Workspace::settingsFile),
                  QString::fromUtf8(toIndentedJson(settings.toValue())));
    if (isAllOurs)
        trust(folder);
}

QString ensureTutorialWorkspace()
{
    QString folder =
        QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/rowcall/Tutorial";
    if (!Workspace::existsAt(folder))
        createWorkspace(folder, WorkspaceContent::Tutorial);
    trust(folder);
    return folder;
}

} // namespace rowcall
