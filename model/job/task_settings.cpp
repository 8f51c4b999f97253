#include "model/job/task_settings.h"

#include "model/data/error.h"
#include "model/data/value_text.h"
#include "model/data/wording.h"

namespace rowcall {

namespace {

Value readSetting(const JsonObject &body, const TaskSetting &setting)
{
    if (setting.kind == TaskSetting::Json)
        return body.value(setting.field);
    if (setting.kind == TaskSetting::Flag)
        return Value::boolean(body.boolean(setting.field));
    if (setting.kind != TaskSetting::TextList)
        return Value::text(body.text(setting.field));
    Values texts;
    for (const QString &text : body.texts(setting.field))
        texts.push_back(Value::text(text));
    return Value::list(std::move(texts));
}

bool isBlankSetting(const Value &value)
{
    return value.isNull()
           || (value.type().isNested() ? value.parts().empty() : toText(value).trimmed().isEmpty());
}

QString settingObjection(const Task &task, const TaskSetting &setting, const QStringList &warehouseIds)
{
    if (isBlankSetting(task.setting(setting.field)) && !setting.missingMessage.isEmpty())
        return setting.missingMessage;
    if (task.setting(setting.field).isNull())
        return {};
    if (setting.kind == TaskSetting::Warehouse)
        return warehouseObjection(task.text(setting.field), warehouseIds);
    QStringList values;
    for (const auto &choice : setting.choices)
        values << choice.first;
    if (setting.kind != TaskSetting::Choice || values.contains(task.text(setting.field)))
        return {};
    return Tr::tr("\"%1\" cannot be %2. It is one of: %3.")
        .arg(setting.field, task.text(setting.field), values.join(", "));
}

} // namespace

JsonObject readSettings(const JsonObject &body, const TaskType &type)
{
    JsonObject settings;
    for (const TaskSetting &setting : type.settings) {
        if (!body.value(setting.field).isNull())
            settings.set(setting.field, readSetting(body, setting));
    }
    return settings;
}

void writeSettings(const Task &task, JsonObject &body)
{
    for (const TaskSetting &setting : task.type->settings) {
        const Value value = task.setting(setting.field);
        if (isBlankSetting(value) && setting.fallback.isNull())
            body.remove(setting.field);
        else
            body.set(setting.field, value);
    }
}

QString parameterOfSetting(const QString &field)
{
    return "task." + field;
}

QString codeWarehouseOf(const Task &task)
{
    const auto source = std::ranges::find(task.type->settings, TaskSetting::Warehouse, &TaskSetting::kind);
    return source == task.type->settings.end() ? task.warehouse : task.text(source->field);
}

QStringList textsIn(const Value &setting)
{
    QStringList texts;
    withChangedTexts(setting, [&texts](const QString &text) { return texts.emplace_back(text); });
    return texts;
}

Value withChangedTexts(const Value &setting, const std::function<QString(const QString &)> &change)
{
    if (!setting.isNull() && setting.kind() == Kind::Text)
        return Value::text(change(toText(setting)));
    if (setting.isNull() || !setting.type().isNested())
        return setting;
    Values parts;
    for (const Value &part : setting.parts())
        parts.push_back(withChangedTexts(part, change));
    return Value::fromParts(setting.type(), std::move(parts));
}

QList<SettingProblem> checkSettings(const Task &task, const QStringList &warehouseIds)
{
    QList<SettingProblem> problems;
    for (const TaskSetting &setting : task.type->settings) {
        if (const QString objection = settingObjection(task, setting, warehouseIds); !objection.isEmpty())
            problems.append({setting.field, objection});
    }
    return task.type->check ? problems + task.type->check(task) : problems;
}

QString warehouseObjection(const QString &id, const QStringList &warehouseIds)
{
    if (warehouseIds.contains(id))
        return {};
    const QString near = closest(id, warehouseIds);
    return near.isEmpty()
               ? Tr::tr(
                     "The workspace has no warehouse %1. Choose the one to run on, or add one of that name.")
                     .arg(id)
               : Tr::tr("The workspace has no warehouse %1. Did you mean %2?").arg(id, near);
}

} // namespace rowcall
