#include "model/job/check_type.h"

#include "model/data/error.h"

namespace rowcall {

const TaskType &checkType()
{
    static const TaskType type = [] {
        TaskType check = TaskType::sql();
        check.field = "check_task";
        check.label = Tr::tr("Check");
        check.newKey = "check";
        check.icon = "list-checks";
        check.capabilities =
            TaskType::HasWarehouse | TaskType::CanBeStep | TaskType::CanBeTried | TaskType::RunsSql;
        check.settings = {{.field = "message",
                           .label = Tr::tr("Message if it finds rows"),
                           .hint = Tr::tr("None: it says how many rows")}};
        return check;
    }();
    return type;
}

} // namespace rowcall
