#include "model/job/files_type.h"

#include "model/data/error.h"
#include "model/job/job.h"

namespace rowcall {

const TaskType &filesType()
{
    static const TaskType type{
        .field = "files_task",
        .label = Tr::tr("List files"),
        .newKey = "files",
        .icon = "folder-search",
        .capabilities = TaskType::CanBeStep | TaskType::CanBeTried | TaskType::GivesRows,
        .settings = {{.field = "pattern",
                      .label = Tr::tr("Folder or pattern"),
                      .hint = "inbox/*.{csv,xlsx}",
                      .missingMessage = Tr::tr("Say which folder to list, such as inbox/*.csv.")}},
        .describe = [](const Task &task) {
            return task.text("pattern").isEmpty() ? task.type->label : task.text("pattern");
        }};
    return type;
}

} // namespace rowcall
