#pragma once

#include "model/data/task_output.h"
#include "model/notebook/program.h"
#include "model/python/python_process.h"
#include "model/warehouse/warehouse.h"

namespace rowcall {

/// Runs one notebook again and again in a warm Python worker, each time in a fresh copy of that process, and
/// answers what it asks of the warehouse. Used by one thread.
class NotebookRunner
{
public:
    /// Gives the value that a task has set under a name, or nothing. Null outside a run.
    using TaskValues = std::function<std::optional<Value>(const QString &task, const QString &name)>;

    NotebookRunner(NotebookProgram program, Warehouse &warehouse, TaskValues taskValues = {});

    /// Fills `output` as it goes, and calls `onProgress` now and then, and `beforeWriting` before the
    /// warehouse may change. Throws if the notebook fails.
    void run(
        const Bindings &parameters, TaskOutput &output, const std::function<void()> &onProgress,
        const std::stop_token &stop, const std::function<void()> &beforeWriting = [] {});

private:
    class Execution;

    void startWorker();

    NotebookProgram m_program;
    Warehouse &m_warehouse;
    std::unique_ptr<TaskSession> m_session;
    TaskValues m_taskValues;
    std::unique_ptr<PythonProcess> m_worker;
};

/// "Python 3.11.2, pandas 1.5.3, no matplotlib". Throws if the interpreter cannot run notebooks.
QString describePython(Warehouse &warehouse, const std::stop_token &stop);

} // namespace rowcall
