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

Value changedTask(const Value &json, const std::function<void(JsonObject &)> &change);

void changeListedTasks(JsonObject &owner, const QString &field,
                       const std::function<void(JsonObject &)> &change)
{
    const Value listed = owner.value(field);
    if (listed.kind() != Kind::List)
        return;
    Values tasks;
    for (const Value &task : listed.parts())
        tasks.push_back(changedTask(task, change));
    owner.set(field, Value::list(std::move(tasks)));
}

Value changedTask(const Value &json, const std::function<void(JsonObject &)> &change)
{
    if (json.kind() != Kind::Struct)
        return json;
    JsonObject task(json);
    change(task);
    const QString &loopField = TaskType::forEach().field;
    if (task.value(loopField).kind() == Kind::Struct) {
        JsonObject loop = task.object(loopField);
        if (loop.contains("task"))
            loop.set("task", changedTask(loop.value("task"), change));
        changeListedTasks(loop, "steps", change);
        task.set(loopField, loop.toValue());
    }
    return task.toValue();
}

} // namespace

QStringList typeFieldsIn(const JsonObject &task)
{
    QStringList fields;
    for (const auto &[key, value] : task.members()) {
        if (key.endsWith("_task") && !value.isNull())
            fields << key;
    }
    return fields;
}

const TaskType *runnableTypeOf(const JsonObject &task)
{
    for (const TaskType *type : TaskType::all()) {
        if (task.value(type->field).kind() == Kind::Struct)
            return type;
    }
    return nullptr;
}

QString targetIn(const JsonObject &body, const TaskType &type)
{
    return readPath(body, type.pathField);
}

void setTargetIn(JsonObject &body, const TaskType &type, const QString &target)
{
    writePath(body, type.pathField, target);
}

void changeTasks(JsonObject &job, const std::function<void(JsonObject &)> &change)
{
    changeListedTasks(job, "tasks", change);
}

} // namespace rowcall
