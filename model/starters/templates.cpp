#include "model/starters/templates.h"

#include "model/data/files.h"
#include "model/job/job_json.h"
#include "model/workspace/workspace.h"

namespace rowcall {
namespace {

QDir templateFolder(const QString &key)
{
    return {":/templates/" + key};
}

} // namespace

QList<JobTemplate> jobTemplates()
{
    QList<JobTemplate> templates;
    for (const QString &key : templateFolder({}).entryList(QDir::Dirs))
        templates.append({key, jobFromJson(readTextFile(templateFolder(key).filePath(jobPathOf(key)))).name});
    return templates;
}

QString createFromTemplate(Workspace &workspace, const QString &key)
{
    const QDir folder = templateFolder(key);
    workspace.warehouse(localWarehouseId)
        .openTaskSession()
        ->runAttempt(Script(readTextFile(folder.filePath("setup.sql"))), {}, TaskSession::Ending::Commit, {},
                     {});
    for (const QString &path : filesUnder(folder.path())) {
        if (path.contains('/') && !QFileInfo::exists(workspace.absolutePath(path)))
            workspace.writeText(path, readTextFile(folder.filePath(path)));
    }
    return key;
}

} // namespace rowcall
