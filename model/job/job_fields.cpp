#include "model/job/job_fields.h"

namespace rowcall {
namespace {

QString readPath(const JsonObject &json, const QStringList &field)
{
    return field.size() == 1 ? json.text(field.first()) : readPath(json.object(field.first()), field.mid(1));
}

void writePath(JsonObject &json, const QStringList &field, const QString &path)
{
    if (field.size() == 1) {
        json.setUnlessDefault(field.first(), Value::text(path), Value::text({}));
        return;
    }
    JsonObject inner = json.object(field.first());
    writePath(inner, field.mid(1), path);
    json.setObject(field.first(), inner);
}

Value changedTask(const Value &json, const std::function<void(JsonObject &)> &change)
{
    if (json.kind() != Kind::Struct)
        return json;
    JsonObject task(json);
    change(task);
    const QString &loopField = TaskKind::forEach().field;
    if (task.value(loopField).field("task")) {
        JsonObject loop = task.object(loopField);
        loop.set("task", changedTask(loop.value("task"), change));
        task.set(loopField, loop.toValue());
    }
    return task.toValue();
}

} // namespace

const TaskKind *runnableKindOf(const JsonObject &task)
{
    for (const TaskKind *kind : TaskKind::all()) {
        if (task.value(kind->field).kind() == Kind::Struct)
            return kind;
    }
    return nullptr;
}

QString targetIn(const JsonObject &body, const TaskKind &kind)
{
    return readPath(body, kind.pathField);
}

void setTargetIn(JsonObject &body, const TaskKind &kind, const QString &target)
{
    writePath(body, kind.pathField, target);
}

void changeTasks(JsonObject &job, const std::function<void(JsonObject &)> &change)
{
    const Value listed = job.value("tasks");
    if (listed.kind() != Kind::List)
        return;
    Values tasks;
    for (const Value &task : listed.parts())
        tasks.push_back(changedTask(task, change));
    job.set("tasks", Value::list(std::move(tasks)));
}

} // namespace rowcall
