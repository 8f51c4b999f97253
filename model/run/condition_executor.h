#pragma once

#include "model/job/condition.h"
#include "model/run/executor.h"

namespace rowcall {

/// The task value in which a condition leaves its outcome.
constexpr auto conditionResultName = "result";

class ConditionExecutor final : public Executor
{
public:
    ConditionExecutor(const Task &task, const ExecutorContext &)
        : m_condition(Condition::of(task))
    {
    }

    QString lastingEffect() override { return {}; }
    std::unique_ptr<Worker> createWorker() override;

private:
    Condition m_condition;
};

} // namespace rowcall
