#pragma once

#include "model/history/records.h"
#include "model/job/graph.h"
#include "model/job/job.h"

namespace rowcall {

/// A task, or one iteration of a loop, that a repair is asked to run.
struct RepairChoice
{
    enum Action {
        /// An iteration starts from the beginning. So does a task, unless it has stopped part of the way.
        Rerun,
        Finish,      ///< As a repair without choices would.
        MarkWritten, ///< What may have been written counts as a success.
    };

    QString task; ///< For an iteration, the loop or the task in it.
    std::optional<int> iteration;
    /// One row with the columns of the loop's inputs, which the iteration uses from now on.
    std::optional<RowSet> fixedInput;
    Action action = Rerun;
};

/// What one task is to do in a run or repair.
struct TaskPlan
{
    bool startsOver = false;        ///< Nothing that it has done counts any more.
    QSet<int> only;                 ///< The iterations that may run; all if it is empty.
    QMap<int, Restart> outdated;    ///< See OutdatedIterations.
    QHash<int, RowSet> fixedInputs; ///< By iteration.
};

/// By the keys of the tasks that take part. With a task, all those below it do.
using RunPlan = QHash<QString, TaskPlan>;

RunPlan planFirstRun(const Job &job);
/// With no choices, all that did not succeed. Throws for a choice that the run does not have.
RunPlan planRepair(const Job &job, const RunRecord &run, const QList<RepairChoice> &choices);

/// Gives the run's tasks the states with which the plan starts, and lists the iterations that it puts out of
/// date. Once that is on disk, a later repair finishes the plan however this one ends.
QList<OutdatedIterations> markPlannedWork(const Job &job, const RunPlan &plan, RunRecord &run);

/// The graph that a run saw, with today's settings for each task that is still there, so that a repair picks
/// up a corrected mapping or a renamed query.
Job withTodaysSettings(Job saved, const Job &today);

/// Of the task, or of its For each. Throws if the run has no such task.
const TaskRecord &recordOf(const Job &job, const RunRecord &run, const QString &key);

} // namespace rowcall
