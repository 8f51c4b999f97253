#pragma once

#include "model/history/records.h"
#include "model/job/graph.h"
#include "model/job/job.h"
#include "model/run/loop_runner.h"

namespace rowcall {

/// A task, or one iteration of a loop, that a repair is asked to run.
struct RepairChoice
{
    QString task; ///< For an iteration, the loop or the task in it.
    std::optional<int> iteration;
    /// One row with the columns of the loop's inputs, which the iteration uses from now on.
    std::optional<RowSet> fixedInput;
};

/// The tasks that a run or repair starts from, with the plan for each that is a loop. The tasks below them
/// are judged again.
using RunPlan = QHash<QString, LoopPlan>;

RunPlan planFirstRun(const Job &job);
/// With no choices, all that did not succeed. Throws for a choice that the run does not have.
RunPlan planRepair(const Job &job, const RunRecord &run, const QList<RepairChoice> &choices);

/// The graph that a run saw, with today's settings for each task that is still there, so that a repair picks
/// up a corrected mapping or a renamed query.
Job withTodaysSettings(Job saved, const Job &today);

/// Of the task, or of its For each. Throws if the run has no such task.
const TaskRecord &recordOf(const Job &job, const RunRecord &run, const QString &key);
/// The planned tasks and all below them.
QSet<QString> reachOf(const RunPlan &plan, const Graph &graph);

} // namespace rowcall
