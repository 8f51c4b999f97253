#include "model/run/executor.h"

#include "model/run/sql_executor.h"

namespace rowcall {

std::unique_ptr<Executor> createExecutor(const Task &task, const JobSnapshot &snapshot,
                                         Environment &environment)
{
    if (task.kind != TaskKind::sql().field)
        throw Error(Tr::tr("Rowcall cannot run a task of the type %1.").arg(task.kind));
    return std::make_unique<SqlExecutor>(Code{task.path, snapshot.files.value(task.path)},
                                         environment.warehouse(task.warehouse));
}

} // namespace rowcall
