#include "model/run/executor.h"

#include "model/run/condition_executor.h"
#include "model/run/job_call_executor.h"
#include "model/run/notebook_executor.h"
#include "model/run/sql_executor.h"

namespace rowcall {

std::unique_ptr<Executor> createExecutor(const Task &task, const ExecutorContext &context)
{
    if (task.isCondition())
        return std::make_unique<ConditionExecutor>(Condition::of(task));
    if (task.runsJob())
        return std::make_unique<JobCallExecutor>(task, context.childRuns);
    if (task.type == &TaskType::notebook())
        return std::make_unique<NotebookExecutor>(task, context);
    if (task.type != &TaskType::sql())
        throw Error(Tr::tr("Rowcall cannot run a task of the type %1.").arg(task.typeField()));
    return std::make_unique<SqlExecutor>(Code{task.path, context.snapshot.files.value(task.path)},
                                         context.environment.warehouse(task.warehouse));
}

} // namespace rowcall
