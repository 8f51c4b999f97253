#pragma once

#include "model/run/executor.h"

namespace rowcall {

class LoadExecutor final : public Executor
{
public:
    LoadExecutor(const Task &task, const ExecutorContext &context);

    QString lastingEffect() override;
    bool isRepeatable() const override { return !hasTable(); }
    bool canBePreviewed() const override { return !hasTable(); }
    Warehouse *sharedWarehouse(const std::stop_token &stop) override;
    BoundScript sharedScript(const Bindings &known) const override { return {m_standIn, known}; }
    std::unique_ptr<Worker> createWorker() override;

private:
    class Loader;

    bool hasTable() const { return !m_task.text("table").isEmpty(); }

    Task m_task;
    Warehouse &m_local;
    Warehouse &m_warehouse;
    Script m_standIn; ///< It reads and writes the rows that a load does.
};

} // namespace rowcall
