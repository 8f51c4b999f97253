#include "model/run/executor.h"

#include "model/job/check_type.h"
#include "model/job/copy_type.h"
#include "model/job/files_type.h"
#include "model/job/load_type.h"
#include "model/job/mail_type.h"
#include "model/run/check_executor.h"
#include "model/run/condition_executor.h"
#include "model/run/copy_executor.h"
#include "model/run/files_executor.h"
#include "model/run/job_call_executor.h"
#include "model/run/load_executor.h"
#include "model/run/mail_executor.h"
#include "model/run/notebook_executor.h"
#include "model/run/sql_executor.h"
#include "model/run/write_executor.h"

namespace rowcall {

namespace {

using ExecutorMaker = std::unique_ptr<Executor> (*)(const Task &, const ExecutorContext &);

template <typename Concrete>
std::unique_ptr<Executor> makeExecutor(const Task &task, const ExecutorContext &context)
{
    return std::make_unique<Concrete>(task, context);
}

} // namespace

std::unique_ptr<Executor> createExecutor(const Task &task, const ExecutorContext &context)
{
    static const QHash<const TaskType *, ExecutorMaker> makers{
        {&TaskType::sql(), makeExecutor<SqlExecutor>},
        {&TaskType::notebook(), makeExecutor<NotebookExecutor>},
        {&checkType(), makeExecutor<CheckExecutor>},
        {&writeType(), makeExecutor<WriteExecutor>},
        {&mailType(), makeExecutor<MailExecutor>},
        {&filesType(), makeExecutor<FilesExecutor>},
        {&loadType(), makeExecutor<LoadExecutor>},
        {&copyType(), makeExecutor<CopyExecutor>},
        {&TaskType::condition(), makeExecutor<ConditionExecutor>},
        {&TaskType::runJob(), makeExecutor<JobCallExecutor>},
    };
    if (!makers.contains(task.type))
        throw Error(Tr::tr("Rowcall cannot run a task of the type %1.").arg(task.typeField()));
    return makers[task.type](task, context);
}

} // namespace rowcall
