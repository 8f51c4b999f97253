#pragma once

#include "model/history/records.h"
#include "model/run/environment.h"

namespace rowcall {

struct TaskOutput
{
    RowSet rows;
    QString log;
};

/// Runs attempts of one task, one after another on one thread. A failure is an Error worded for the user.
class Worker
{
public:
    virtual ~Worker() = default;

    virtual TaskOutput run(const Bindings &parameters, Session::Ending ending, std::stop_token stop) = 0;
    /// Throws if these parameters are sure to fail. Changes nothing.
    virtual void check(const Bindings &parameters) = 0;
};

/// Knows how to run one type of task. A loop asks it for one worker for each of its threads.
class Executor
{
public:
    virtual ~Executor() = default;

    virtual const Code &code() const = 0;
    /// Throws if the code cannot run, whatever its parameters.
    virtual void check() = 0;
    /// Why a rollback would not undo an attempt; nothing if it would.
    virtual QString lastingEffect() = 0;
    virtual std::unique_ptr<Worker> createWorker() = 0;
};

/// For any valid task but a For each.
std::unique_ptr<Executor> createExecutor(const Task &task, const JobSnapshot &snapshot,
                                         Environment &environment);

} // namespace rowcall
