#include "model/job/load_type.h"

#include "model/data/error.h"
#include "model/job/job.h"
#include "model/job/template.h"
#include "model/table/import/import_options.h"

namespace rowcall {

namespace {

QList<SettingProblem> checkLoad(const Task &task)
{
    QList<SettingProblem> problems;
    const QString table = task.text("table");
    const Value key = task.setting("key");
    const bool hasKey = !key.isNull() && !key.parts().empty();
    if (!table.isEmpty() && task.text("mode") == "update" && !hasKey)
        problems.append({"key", Tr::tr("Updating needs a key column.")});
    if (table.isEmpty() && (task.text("mode") != "append" || !task.text("file_column").isEmpty()))
        problems.append({"table", Tr::tr("Name the table that gets the rows.")});
    try {
        if (!table.isEmpty() && Template::lenient(table).references().isEmpty())
            parseName(table);
    } catch (const Error &error) {
        problems.append({"table", error.message()});
    }
    // A wrong word is reported with its choices already.
    JsonObject options;
    for (const TaskSetting &setting : task.type->settings) {
        if (setting.kind == TaskSetting::Json)
            options.set(setting.field, task.setting(setting.field));
    }
    try {
        ImportOptions::fromJson(options);
    } catch (const Error &error) {
        problems.append({"path", error.message()});
    }
    return problems;
}

QString describeLoad(const Task &task)
{
    const auto bare = [&task](const char *field) { return task.text(field).remove("{{").remove("}}"); };
    if (task.text("path").isEmpty())
        return task.type->label;
    return task.text("table").isEmpty() ? bare("path") : bare("path") + " → " + bare("table");
}

QList<TaskSetting> loadSettings()
{
    QList<TaskSetting> settings{
        {.field = "path",
         .label = Tr::tr("File"),
         .kind = TaskSetting::File,
         .missingMessage = Tr::tr("Choose the file to load.")},
        {.field = "table",
         .label = Tr::tr("Table"),
         .kind = TaskSetting::Table,
         .hint = Tr::tr("None: only give the file's rows")},
        {.field = "mode",
         .label = Tr::tr("Action"),
         .kind = TaskSetting::Choice,
         .fallback = Value::text("append"),
         .choices = {{"append", Tr::tr("Append to its rows")},
                     {"replace", Tr::tr("Replace its rows")},
                     {"update", Tr::tr("Update by key")}}},
        {.field = "key", .label = Tr::tr("Key columns"), .kind = TaskSetting::TextList},
        {.field = "file_column",
         .label = Tr::tr("Column for the file's path"),
         .hint = Tr::tr("None: loading twice adds rows twice")},
        {.field = "types", .label = Tr::tr("Column types"), .kind = TaskSetting::Json}};
    for (const ImportSetting &option : importSettings()) {
        TaskSetting &setting = settings.emplace_back(TaskSetting{option.key, option.label});
        setting.kind = option.form == ImportSetting::Text     ? TaskSetting::Text
                       : option.form == ImportSetting::Number ? TaskSetting::Json
                                                              : TaskSetting::Choice;
        for (const auto &[word, label] : option.answers)
            setting.choices.append({word, label});
    }
    return settings;
}

} // namespace

const TaskType &loadType()
{
    static const TaskType type{.field = "load_task",
                               .label = Tr::tr("Load file"),
                               .newKey = "load",
                               .icon = "file-input",
                               .capabilities = TaskType::HasWarehouse | TaskType::CanBeStep
                                               | TaskType::CanBeTried | TaskType::GivesRows
                                               | TaskType::Writes,
                               .settings = loadSettings(),
                               .check = checkLoad,
                               .describe = describeLoad};
    return type;
}

} // namespace rowcall
