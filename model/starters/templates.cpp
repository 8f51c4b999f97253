#include "model/starters/templates.h"

#include "model/data/files.h"
#include "model/job/job_json.h"
#include "model/table/export/exporter.h"
#include "model/workspace/workspace.h"

namespace rowcall {
namespace {

QDir templateFolder(const QString &key)
{
    return {":/templates/" + key};
}

void addSampleWorkbook(Workspace &workspace, const QString &path, const QString &sql)
{
    const QFileInfo file(workspace.absolutePath(path));
    if (file.exists())
        return;
    Warehouse &local = workspace.warehouse(localWarehouseId);
    QDir().mkpath(file.path());
    exportRows(RowStream::of(local.openSession()->query(sql).rows), file.filePath(), local);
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
        // A sample workbook is kept as the query that gives its rows.
        if (path.endsWith(".xlsx.sql"))
            addSampleWorkbook(workspace, path.chopped(4), readTextFile(folder.filePath(path)));
        else if (path.contains('/') && !QFileInfo::exists(workspace.absolutePath(path)))
            workspace.writeText(path, readTextFile(folder.filePath(path)));
    }
    return key;
}

} // namespace rowcall
