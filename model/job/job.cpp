#include "model/job/job.h"

#include "model/data/error.h"
#include "model/data/files.h"

namespace rowcall {

const TaskKind &TaskKind::sql()
{
    static const TaskKind kind{"sql_task",   Tr::tr("SQL query"), "query", {"file", "path"},
                               "parameters", "queries",           {".sql"}};
    return kind;
}

const TaskKind &TaskKind::notebook()
{
    static const TaskKind kind{"notebook_task",   Tr::tr("Notebook"), "notebook",        {"notebook_path"},
                               "base_parameters", "notebooks",        notebookSuffixes()};
    return kind;
}

const TaskKind &TaskKind::forEach()
{
    static const TaskKind kind{"for_each_task", Tr::tr("For each"), "for_each"};
    return kind;
}

const TaskKind &TaskKind::condition()
{
    static const TaskKind kind{"condition_task", Tr::tr("If/else condition"), "condition"};
    return kind;
}

const TaskKind &TaskKind::runJob()
{
    static const TaskKind kind{"run_job_task", Tr::tr("Run job"), "job", {"job_id"}, "job_parameters"};
    return kind;
}

QString TaskKind::nameOf(const QString &path) const
{
    if (!hasCode() || !path.startsWith(folder + '/'))
        return path;
    const QString file = path.sliced(folder.size() + 1);
    return file.endsWith(suffixes.first()) ? file.chopped(suffixes.first().size()) : file;
}

QList<const TaskKind *> TaskKind::all()
{
    return {&sql(), &notebook(), &forEach(), &condition(), &runJob()};
}

const TaskKind *TaskKind::find(const QString &field)
{
    const QList<const TaskKind *> kinds = all();
    const auto found = std::ranges::find(kinds, field, &TaskKind::field);
    return found == kinds.end() ? nullptr : *found;
}

QList<std::pair<QString, QString>> Condition::operators()
{
    return {{"EQUAL_TO", "="},     {"NOT_EQUAL", "≠"},
            {"GREATER_THAN", ">"}, {"GREATER_THAN_OR_EQUAL", "≥"},
            {"LESS_THAN", "<"},    {"LESS_THAN_OR_EQUAL", "≤"}};
}

QString Condition::describe() const
{
    for (const auto &[name, sign] : operators()) {
        if (name == op)
            return left + ' ' + sign + ' ' + right;
    }
    return left + ' ' + op + ' ' + right;
}

bool Task::hasCode() const
{
    const TaskKind *known = TaskKind::find(kind);
    return known && known->hasCode();
}

bool Task::isNestable() const
{
    const TaskKind *known = TaskKind::find(kind);
    return known && known->isNestable();
}

QStringList Task::templates() const
{
    QStringList texts = isCondition() ? QStringList{condition.left, condition.right} : QStringList();
    for (const Parameter &parameter : isNestable() ? parameters : Parameters())
        texts << parameter.value;
    return texts;
}

const Task *Job::task(const QString &key) const
{
    const auto found = std::ranges::find(tasks, key, &Task::key);
    return found == tasks.end() ? nullptr : &*found;
}

Task *Job::task(const QString &key)
{
    const auto found = std::ranges::find(tasks, key, &Task::key);
    return found == tasks.end() ? nullptr : &*found;
}

const Task *Job::nestedIn(const QString &loopKey) const
{
    const auto found = std::ranges::find(tasks, loopKey, &Task::parent);
    return found == tasks.end() ? nullptr : &*found;
}

QStringList Job::taskKeys() const
{
    QStringList keys;
    for (const Task &task : tasks)
        keys << task.key;
    return keys;
}

} // namespace rowcall
