#include "model/job/job.h"

#include "model/data/error.h"

namespace rowcall {

const TaskKind &TaskKind::sql()
{
    static const TaskKind kind{"sql_task", Tr::tr("SQL query"), {"file", "path"}, "parameters"};
    return kind;
}

const TaskKind &TaskKind::forEach()
{
    static const TaskKind kind{"for_each_task", Tr::tr("For each"), {}, {}};
    return kind;
}

QList<const TaskKind *> TaskKind::all()
{
    return {&sql(), &forEach()};
}

const TaskKind *TaskKind::find(const QString &field)
{
    const QList<const TaskKind *> kinds = all();
    const auto found = std::ranges::find(kinds, field, &TaskKind::field);
    return found == kinds.end() ? nullptr : *found;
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

QStringList keysOf(const Parameters &parameters)
{
    QStringList keys;
    for (const Parameter &parameter : parameters)
        keys << parameter.key;
    return keys;
}

} // namespace rowcall
