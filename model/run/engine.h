#pragma once

#include "model/run/run_plan.h"

#include <QFuture>
#include <QThreadPool>

namespace rowcall {

struct StartedRun
{
    qint64 id = 0;
    /// Gives the run's state once all of it is in the history.
    QFuture<State> finished;
};

/// Starts, repairs and cancels the runs of one workspace. Safe to use from any thread. Progress shows in the
/// history.
class Engine
{
public:
    Engine(Environment &environment, History &history);
    /// Cancels what is running, and waits for it.
    ~Engine();
    Q_DISABLE_COPY_MOVE(Engine)

    /// Throws, with nothing run, for an invalid job or an undeclared parameter.
    StartedRun start(const QString &jobKey, const NamedValues &overrides = {},
                     const RowSelection &selection = {});
    /// Continues a run with the chosen tasks and iterations, or with all that did not succeed.
    /// Gives nothing if there is nothing to repair. Throws like start().
    std::optional<StartedRun> repair(qint64 runId, const QList<RepairChoice> &choices = {});

    // These return at once.
    void cancel(qint64 runId);
    void cancelAll();
    bool isBusy() const;

private:
    struct ActiveRun;
    class Children;

    JobSnapshot validSnapshot(const QString &key, const Job &job) const;
    std::shared_ptr<ActiveRun> prepareStart(const QString &jobKey, const NamedValues &overrides);
    /// Null if there is nothing to repair.
    std::shared_ptr<ActiveRun> prepareRepair(qint64 runId, const QList<RepairChoice> &choices);
    void enqueue(const std::shared_ptr<ActiveRun> &run);
    StartedRun launch(const std::shared_ptr<ActiveRun> &run);
    RunSummary runChild(qint64 parentId, const Task &task, AttemptCall &call);
    State execute(ActiveRun &run);
    bool waitForTurn(ActiveRun &run);
    bool isGoing(qint64 runId) const;

    Environment &m_environment;
    History &m_history;
    std::mutex m_launchMutex;
    mutable std::mutex m_mutex;
    std::condition_variable_any m_runEnded;
    QList<std::shared_ptr<ActiveRun>> m_active; ///< Oldest first.
    QThreadPool m_pool;
};

} // namespace rowcall
