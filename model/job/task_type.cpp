#include "model/job/task_type.h"

#include "model/data/error.h"
#include "model/data/files.h"
#include "model/job/check_type.h"
#include "model/job/condition.h"
#include "model/job/copy_type.h"
#include "model/job/files_type.h"
#include "model/job/load_type.h"
#include "model/job/mail_type.h"
#include "model/job/write_type.h"

namespace rowcall {

const QList<const TaskType *> &TaskType::all()
{
    static const QList<const TaskType *> types{&sql(),      &notebook(),  &checkType(), &filesType(),
                                               &loadType(), &copyType(),  &writeType(), &mailType(),
                                               &forEach(),  &condition(), &runJob()};
    return types;
}

const TaskType &TaskType::of(const QString &field)
{
    const auto found = std::ranges::find(all(), field, &TaskType::field);
    return found == all().end() ? unknown() : **found;
}

const TaskType &TaskType::sql()
{
    static const TaskType type{.field = "sql_task",
                               .label = Tr::tr("SQL query"),
                               .newKey = "query",
                               .icon = "database",
                               .capabilities =
                                   HasWarehouse | CanBeStep | CanBeTried | GivesRows | Writes | RunsSql,
                               .pathField = {"file", "path"},
                               .parametersField = "parameters",
                               .folder = "queries",
                               .suffixes = {".sql"}};
    return type;
}

const TaskType &TaskType::notebook()
{
    static const TaskType type{.field = "notebook_task",
                               .label = Tr::tr("Notebook"),
                               .newKey = "notebook",
                               .icon = "notebook-text",
                               .capabilities = HasWarehouse | CanBeStep | CanBeTried | GivesRows | Writes,
                               .pathField = {"notebook_path"},
                               .parametersField = "base_parameters",
                               .folder = "notebooks",
                               .suffixes = notebookSuffixes()};
    return type;
}

const TaskType &TaskType::forEach()
{
    static const TaskType type{.field = "for_each_task",
                               .label = Tr::tr("For each"),
                               .newKey = "for_each",
                               .icon = "repeat",
                               .capabilities = GivesRows};
    return type;
}

const TaskType &TaskType::condition()
{
    static const TaskType type = describeConditionType();
    return type;
}

const TaskType &TaskType::runJob()
{
    static const TaskType type{.field = "run_job_task",
                               .label = Tr::tr("Run job"),
                               .newKey = "job",
                               .icon = "workflow",
                               .capabilities = CanBeStep,
                               .pathField = {"job_id"},
                               .parametersField = "job_parameters"};
    return type;
}

const TaskType &TaskType::unknown()
{
    static const TaskType type{.icon = "ban"};
    return type;
}

const TaskSetting *TaskType::setting(const QString &name) const
{
    const auto found = std::ranges::find(settings, name, &TaskSetting::field);
    return found == settings.end() ? nullptr : &*found;
}

QString TaskType::nameOf(const QString &path) const
{
    if (!hasCode() || !path.startsWith(folder + '/'))
        return path;
    const QString file = path.sliced(folder.size() + 1);
    return file.endsWith(suffixes.first()) ? file.chopped(suffixes.first().size()) : file;
}

} // namespace rowcall
