#pragma once

#include "model/run/executor.h"

namespace rowcall {

class SqlExecutor final : public Executor
{
public:
    SqlExecutor(Code code, Warehouse &warehouse);

    Code code() const override { return m_code; }
    void check(const std::stop_token &stop) override;
    QString lastingEffect() override;
    Batching batching() override { return m_warehouse.openTaskSession()->batchingOf(m_script); }
    std::unique_ptr<Worker> createWorker() override;

private:
    Code m_code;
    Script m_script;
    Warehouse &m_warehouse;
};

TaskOutput outputOf(const SqlResult &result);

/// "3 rows changed", or nothing for a script that has no INSERT, UPDATE or DELETE.
QString describeChanges(const SqlResult &result);

} // namespace rowcall
