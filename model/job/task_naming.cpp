#include "model/job/task_naming.h"

#include "model/data/wording.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace rowcall::edits {

QString keyAfterPath(const QString &path, const TaskType &type)
{
    const QString name = keyFrom(type.hasCode() ? QFileInfo(path).completeBaseName() : path);
    return name.isEmpty() ? type.newKey : name;
}

QString keyForNewPath(const Job &job, const QString &key, const QString &path)
{
    const TaskType &type = *job.task(key)->type;
    const bool isUnnamed = QRegularExpression('^' + type.newKey + R"((_\d+)?$)").match(key).hasMatch();
    const QString wanted = keyAfterPath(path, type);
    return isUnnamed && wanted != key ? uniqueName(wanted, job.taskKeys()) : key;
}

} // namespace rowcall::edits
