#include "model/job/job.h"

#include "model/data/value_text.h"
#include "model/job/job_fields.h"
#include "model/job/task_settings.h"

namespace rowcall {

QString Task::typeField() const
{
    return type->isKnown() ? type->field : typeFieldsIn(source).value(0);
}

Value Task::setting(const QString &field) const
{
    const TaskSetting *described = type->setting(field);
    return settings.contains(field) || !described ? settings.value(field) : described->fallback;
}

QString Task::text(const QString &field) const
{
    const Value value = setting(field);
    return value.isNull() ? QString() : toText(value);
}

QStringList Task::templates() const
{
    QStringList texts = textsIn(settings.toValue());
    for (const Parameter &parameter : type->hasParameters() ? parameters : Parameters())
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

QList<const Task *> Job::stepsOf(const QString &loopKey) const
{
    QList<const Task *> steps;
    for (const Task &task : tasks) {
        if (task.isNested() && task.parent == loopKey)
            steps << &task;
    }
    return steps;
}

int Job::stepIndexOf(const Task &task) const
{
    const QList<const Task *> steps = stepsOf(task.parent);
    return int(std::ranges::find(steps, task.key, &Task::key) - steps.begin());
}

QStringList Job::taskKeys() const
{
    QStringList keys;
    for (const Task &task : tasks)
        keys << task.key;
    return keys;
}

} // namespace rowcall
