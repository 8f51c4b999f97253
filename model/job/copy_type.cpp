#include "model/job/copy_type.h"

#include "model/data/error.h"
#include "model/job/job.h"

namespace rowcall {

namespace {

QList<SettingProblem> checkCopy(const Task &task)
{
    QList<SettingProblem> problems;
    if (task.text("from_table").isEmpty() == task.path.isEmpty()) {
        problems.append({"from_table", task.path.isEmpty()
                                           ? Tr::tr("Name the table to copy, or choose a query.")
                                           : Tr::tr("Copy either a table or a query, not both.")});
    }
    if (const Value key = task.setting("key");
        task.text("mode") == "update" && (key.isNull() || key.parts().empty()))
        problems.append({"key", Tr::tr("Updating needs a key column.")});
    if (task.text("watermark").isEmpty() && !task.text("look_back").isEmpty())
        problems.append({"watermark", Tr::tr("A look-back needs a watermark.")});
    return problems;
}

QString describeCopy(const Task &task)
{
    if (task.text("table").isEmpty())
        return task.type->label;
    return task.text("from_warehouse_id") + " → " + task.text("table").remove("{{").remove("}}");
}

QList<TaskSetting> copySettings()
{
    return {{.field = "from_warehouse_id",
             .label = Tr::tr("From warehouse"),
             .kind = TaskSetting::Warehouse,
             .fallback = Value::text(localWarehouseId)},
            {.field = "from_table",
             .label = Tr::tr("From table"),
             .kind = TaskSetting::Table,
             .hint = Tr::tr("None: copy a query's rows")},
            {.field = "table",
             .label = Tr::tr("To table"),
             .kind = TaskSetting::Table,
             .missingMessage = Tr::tr("Name the table that gets the rows.")},
            {.field = "mode",
             .label = Tr::tr("Action"),
             .kind = TaskSetting::Choice,
             .choices = {{"", Tr::tr("Replace, or with a watermark add what is new")},
                         {"replace", Tr::tr("Replace its rows")},
                         {"append", Tr::tr("Append to its rows")},
                         {"update", Tr::tr("Update by key")}}},
            {.field = "key", .label = Tr::tr("Key columns"), .kind = TaskSetting::TextList},
            {.field = "watermark",
             .label = Tr::tr("Watermark column"),
             .hint = Tr::tr("None: read all rows each time")},
            {.field = "look_back", .label = Tr::tr("Look back"), .hint = Tr::tr("Such as 3 days")}};
}

} // namespace

const TaskType &copyType()
{
    static const TaskType type = [] {
        TaskType copy = TaskType::sql();
        copy.field = "copy_task";
        copy.label = Tr::tr("Copy table");
        copy.newKey = "copy";
        copy.icon = "copy";
        copy.settings = copySettings();
        copy.check = checkCopy;
        copy.describe = describeCopy;
        copy.capabilities = TaskType::HasWarehouse | TaskType::CanBeStep | TaskType::CanBeTried
                            | TaskType::Writes | TaskType::RunsSql | TaskType::PathIsOptional;
        return copy;
    }();
    return type;
}

} // namespace rowcall
