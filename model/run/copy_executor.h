#pragma once

#include "model/run/executor.h"

namespace rowcall {

class CopyExecutor final : public Executor
{
public:
    CopyExecutor(const Task &task, const ExecutorContext &context);

    Code code() const override { return m_code; }
    QString lastingEffect() override;
    Warehouse *sharedWarehouse(const std::stop_token &stop) override;
    BoundScript sharedScript(const Bindings &known) const override;
    std::function<void(const AttemptCall &)> reserver() override;
    std::unique_ptr<Worker> createWorker() override;

private:
    class Copier;

    /// Throws if another iteration copies into that table too. One would replace the other's rows, or take
    /// its watermark for its own.
    void reserve(const QString &table, int iteration);

    Task m_task;
    Code m_code; ///< Empty if it copies a table.
    Warehouse &m_from;
    Warehouse &m_to;
    std::mutex m_mutex;
    QHash<QString, int> m_iterationByTable;
};

} // namespace rowcall
