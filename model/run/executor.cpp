#include "model/run/executor.h"

#include "model/run/condition_executor.h"
#include "model/run/job_call_executor.h"
#include "model/run/notebook_executor.h"
#include "model/run/sql_executor.h"

namespace rowcall {

std::unique_ptr<Executor> createExecutor(const Task &task, const ExecutorContext &context)
{
    if (task.isCondition())
        return std::make_unique<ConditionExecutor>(task.condition);
    if (task.runsJob())
        return std::make_unique<JobCallExecutor>(task, context.childRuns);
    if (task.kind == TaskKind::notebook().field)
        return std::make_unique<NotebookExecutor>(task, context);
    if (task.kind != TaskKind::sql().field)
        throw Error(Tr::tr("Rowcall cannot run a task of the type %1.").arg(task.kind));
    return std::make_unique<SqlExecutor>(Code{task.path, context.snapshot.files.value(task.path)},
                                         context.environment.warehouse(task.warehouse));
}

} // namespace rowcall
