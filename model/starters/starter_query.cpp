#include "model/starters/starter_query.h"

#include "model/data/wording.h"
#include "model/workspace/workspace.h"

namespace rowcall {

Task writeStarterQuery(Workspace &workspace, const QString &wantedName, const QString &sql)
{
    const TaskType &type = TaskType::sql();
    QStringList names;
    for (const QString &path : workspace.codePaths(type))
        names << type.nameOf(path);
    const QString name = uniqueName(wantedName, names);
    workspace.writeText(type.pathOf(name), sql);
    return {.key = name, .path = type.pathOf(name)};
}

} // namespace rowcall
