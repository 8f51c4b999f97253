#include "model/job/job_edits.h"

#include "model/data/error.h"
#include "model/data/size_limits.h"
#include "model/data/wording.h"
#include "model/job/graph.h"
#include "model/job/loop_inputs.h"
#include "model/job/task_settings.h"

#include <QRegularExpression>

namespace rowcall::edits {
namespace {

/// A notebook or a loop above a For each is more often there for what it writes.
bool isUsualLookup(const TaskType &type)
{
    return type.has(TaskType::GivesRows) && &type != &TaskType::notebook() && &type != &TaskType::forEach();
}

/// A loop that took another's first name would take its rows that are done, too.
QStringList namesTakenIn(const Job &job)
{
    QStringList names = job.taskKeys();
    for (const Task &task : job.tasks)
        names << task.lastingKey();
    return names;
}

void dropEdge(Task &task, const QString &from)
{
    task.dependsOn.removeAll(from);
    task.outcomes.remove(from);
}

QString withRenamedTask(const QString &text, const QString &key, const QString &newKey)
{
    Template references = Template::lenient(text);
    references.dropReferences([&key](const Reference &reference) { return reference.task() != key; });
    return references.replaced([&newKey](Reference reference) {
        reference.path[1] = newKey;
        return reference.spelled();
    });
}

} // namespace

QString addTask(Job &job, Task task)
{
    task.key = uniqueName(task.key, namesTakenIn(job));
    job.tasks << task;
    return task.key;
}

void removeTasks(Job &job, const QStringList &keys)
{
    job.tasks.removeIf(
        [&keys](const Task &task) { return keys.contains(task.key) || keys.contains(task.parent); });
    for (Task &task : job.tasks) {
        for (const QString &key : QStringList(task.dependsOn)) {
            if (keys.contains(key))
                disconnectTasks(job, key, task.key);
        }
    }
}

void changeType(Job &job, const QString &key, const TaskType &type)
{
    for (Task &step : job.tasks) {
        if (step.parent == key)
            unnestTask(job, step.key);
    }
    Task &task = *job.task(key);
    if (task.type->folder != type.folder || !type.hasCode())
        task.path.clear();
    task.type = &type;
    task.settings = {};
    if (task.isLoop()) {
        task.retry = {};
        task.timeoutSeconds = 0;
    }
    for (Task &other : job.tasks) {
        other.outcomes.remove(key);
        if (task.isCondition() && other.dependsOn.contains(key))
            other.outcomes.insert(key, true);
    }
    for (const QString &dependency : QStringList(task.dependsOn)) {
        if (job.task(dependency))
            connectTasks(job, dependency, key, task.outcomes.value(dependency, true));
    }
}

QString renameObjection(const Job &job, const QString &key, const QString &newKey)
{
    static const QRegularExpression valid(R"(\A[\w-]{1,100}\z)",
                                          QRegularExpression::UseUnicodePropertiesOption);
    if (newKey == key)
        return {};
    if (!valid.match(newKey).hasMatch())
        return Tr::tr("A task's name has 1 to 100 letters, digits, _ and -.");
    if (job.task(newKey))
        return Tr::tr("Another task is called %1.").arg(newKey);
    const auto renamed = std::ranges::find(job.tasks, newKey, &Task::lastingKey);
    if (renamed != job.tasks.end() && renamed->key != key)
        return Tr::tr("%1 was called %2, and remembers its rows under that name.").arg(renamed->key, newKey);
    return {};
}

void renameTask(Job &job, const QString &key, const QString &newKey)
{
    for (Task &task : job.tasks) {
        if (task.key == key && task.loop.onlyChanged)
            task.loop.firstName = task.lastingKey() == newKey ? QString() : QString(task.lastingKey());
        if (task.key == key)
            task.key = newKey;
        if (task.parent == key)
            task.parent = newKey;
        std::ranges::replace(task.dependsOn, key, newKey);
        if (task.outcomes.contains(key))
            task.outcomes.insert(newKey, task.outcomes.take(key));
        const auto renamed = [&](const QString &text) { return withRenamedTask(text, key, newKey); };
        task.loop.inputs = renamed(task.loop.inputs);
        task.settings = JsonObject(withChangedTexts(task.settings.toValue(), renamed));
        for (Parameter &parameter : task.parameters)
            parameter.value = renamed(parameter.value);
    }
}

QString connectObjection(const Job &job, const QString &from, const QString &to)
{
    if (from == to)
        return Tr::tr("A task cannot depend on itself.");
    if (job.task(to)->dependsOn.contains(from))
        return Tr::tr("%1 depends on %2 already.").arg(to, from);
    if (Graph(job).upstreamOf(from).contains(to))
        return Tr::tr("That would make a cycle: %1 runs after %2.").arg(from, to);
    return {};
}

void connectTasks(Job &job, const QString &from, const QString &to, bool outcome)
{
    Task &task = *job.task(to);
    const Task &source = *job.task(from);
    if (!task.dependsOn.contains(from))
        task.dependsOn << from;
    if (source.isCondition())
        task.outcomes.insert(from, outcome);
    if (task.isLoop() && task.loop.inputs.trimmed().isEmpty() && isUsualLookup(*source.type))
        task.loop.inputs = rowsReferenceTo(from);
}

void disconnectTasks(Job &job, const QString &from, const QString &to)
{
    Task &task = *job.task(to);
    dropEdge(task, from);
    if (lookupOf(task) == from)
        task.loop.inputs.clear();
}

QString nestObjection(const Job &job, const QString &key, const QString &loopKey)
{
    const Task &task = *job.task(key);
    if (!task.type->has(TaskType::CanBeStep))
        return Tr::tr("A For each or a condition cannot be a step.");
    if (task.parent != loopKey && job.stepsOf(loopKey).size() >= limits::steps)
        return Tr::tr("A For each has at most %Ln step(s).", nullptr, limits::steps);
    if (lookupOf(*job.task(loopKey)) == key)
        return Tr::tr("%1 gives this For each its rows.").arg(key);
    return {};
}

void nestTask(Job &job, const QString &key, const QString &loopKey, qsizetype index)
{
    const Job before = job;
    const Task moved = job.tasks.takeAt(job.taskKeys().indexOf(key));
    const Task *next = job.stepsOf(loopKey).value(index);
    job.tasks.insert(next ? job.taskKeys().indexOf(next->key) : job.tasks.size(), moved);
    Task &task = *job.task(key);
    task.parent = loopKey;
    task.position.reset();
    task.dependsOn.clear();
    task.outcomes.clear();
    task.runIf = RunIf::AllSuccess;
    task.disabled = false;

    const auto moveEdge = [&](const QString &from, const QString &to, bool outcome) {
        if (job.task(from) && connectObjection(job, from, to).isEmpty())
            connectTasks(job, from, to, outcome);
    };
    for (Task &other : job.tasks)
        dropEdge(other, key);
    for (const QString &dependency : before.task(key)->dependsOn)
        moveEdge(dependency, loopKey, before.task(key)->outcomes.value(dependency, true));
    for (const QString &dependent : Graph(before).dependents(key))
        moveEdge(loopKey, dependent, true);
}

void unnestTask(Job &job, const QString &key)
{
    Task &task = *job.task(key);
    task.parent.clear();
    task.commitsAlone = false;
}

Job extractTasks(const Job &job, const QStringList &keys)
{
    Job part;
    for (Task task : job.tasks) {
        if (!keys.contains(task.key) && !keys.contains(task.parent))
            continue;
        if (!keys.contains(task.parent))
            task.parent.clear();
        part.tasks << task;
    }
    return part;
}

QStringList insertTasks(Job &job, Job part)
{
    for (const QString &key : part.taskKeys()) {
        if (namesTakenIn(job).contains(key))
            renameTask(part, key, uniqueName(key, namesTakenIn(job) + part.taskKeys()));
    }
    // A copy has done nothing yet.
    for (Task &task : part.tasks) {
        if (namesTakenIn(job).contains(task.loop.firstName))
            task.loop.firstName.clear();
    }
    job.tasks += part.tasks;
    QStringList keys;
    for (const Task &task : std::as_const(part.tasks)) {
        if (!task.isNested())
            keys << task.key;
        // An edge from a task that was left behind holds where this job has that task.
        for (const QString &dependency : task.dependsOn) {
            if (!job.task(dependency))
                disconnectTasks(job, dependency, task.key);
        }
    }
    return keys;
}

void mapColumnsByName(Task &task, const QStringList &wanted, const QStringList &columns)
{
    for (const QString &name : wanted) {
        auto column = std::ranges::find(columns, name);
        if (column == columns.end())
            column = std::ranges::find(columns, comparableName(name), comparableName);
        const qsizetype existing = keysOf(task.parameters).indexOf(name);
        if (column == columns.end() || (existing >= 0 && !task.parameters[existing].value.isEmpty()))
            continue;
        const QString reference = Reference{{"input", *column}}.spelled();
        if (existing >= 0)
            task.parameters[existing].value = reference;
        else
            task.parameters.append({name, reference});
    }
}

void replaceWarehouse(Job &job, const QString &from, const QString &to)
{
    for (Task &task : job.tasks) {
        if (task.type->has(TaskType::HasWarehouse) && task.warehouse == from)
            task.warehouse = to;
        for (const TaskSetting &setting : task.type->settings) {
            if (setting.kind == TaskSetting::Warehouse && task.text(setting.field) == from)
                task.settings.setText(setting.field, to);
        }
    }
}

} // namespace rowcall::edits
