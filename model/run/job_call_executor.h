#pragma once

#include "model/run/executor.h"

namespace rowcall {

/// Runs another job, and ends as that run does.
class JobCallExecutor final : public Executor
{
public:
    JobCallExecutor(Task task, const ExecutorContext &context);

    QString lastingEffect() override;
    std::unique_ptr<Worker> createWorker() override;

private:
    Task m_task;
    ChildRuns *m_childRuns;
};

} // namespace rowcall
