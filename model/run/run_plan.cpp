#include "model/run/run_plan.h"

#include "model/data/wording.h"

namespace rowcall {
namespace {

LoopPlan planToFinish(const TaskRecord &task)
{
    const State state = task.status.state;
    const bool stoppedPartWay = state == State::Failed || state == State::TimedOut || state == State::Canceled
                                || state == State::Interrupted;
    return {stoppedPartWay ? LoopPlan::Unsuccessful : LoopPlan::AllAgain};
}

void addChoice(RunPlan &plan, const Job &job, const RunRecord &run, const RepairChoice &choice)
{
    const TaskRecord &record = recordOf(job, run, choice.task);
    if (!choice.iteration) {
        plan[record.key] = planToFinish(record);
        return;
    }
    if (!record.isLoop)
        throw Error(Tr::tr("%1 is not a For each, so it has no iterations.").arg(record.key));
    if (*choice.iteration < 1 || *choice.iteration > record.output.count) {
        throw Error(Tr::tr("%1 has no iteration %2. It has %3, numbered from 1.")
                        .arg(record.key, QString::number(*choice.iteration), grouped(record.output.count)));
    }
    plan[record.key].mode = LoopPlan::Chosen;
    plan[record.key].chosen.insert(*choice.iteration);
    if (choice.fixedInput)
        plan[record.key].fixedInputs.insert(*choice.iteration, *choice.fixedInput);
}

} // namespace

RunPlan planFirstRun(const Job &job)
{
    RunPlan plan;
    for (const Task &task : job.tasks) {
        if (!task.isNested())
            plan.insert(task.key, {});
    }
    return plan;
}

RunPlan planRepair(const Job &job, const RunRecord &run, const QList<RepairChoice> &choices)
{
    RunPlan plan;
    for (const RepairChoice &choice : choices)
        addChoice(plan, job, run, choice);
    for (const TaskRecord &task : run.tasks) {
        if (choices.isEmpty() && needsRepair(task.status.state))
            plan.insert(task.key, planToFinish(task));
    }
    return plan;
}

Job withTodaysSettings(Job saved, const Job &today)
{
    for (Task &task : saved.tasks) {
        const Task *current = today.task(task.key);
        if (!current || current->isLoop() != task.isLoop() || current->parent != task.parent)
            continue;
        const Task before = std::exchange(task, *current);
        task.dependsOn = before.dependsOn;
        task.outcomes = before.outcomes;
    }
    for (const Parameter &parameter : today.parameters) {
        if (!keysOf(saved.parameters).contains(parameter.key))
            saved.parameters << parameter;
    }
    saved.timeoutSeconds = today.timeoutSeconds;
    return saved;
}

const TaskRecord &recordOf(const Job &job, const RunRecord &run, const QString &key)
{
    if (const Task *task = job.task(key))
        return *run.task(task->outerKey());
    throw Error(Tr::tr("Run %1 has no task %2.").arg(run.summary.id).arg(key)
                + didYouMean(key, job.taskKeys()));
}

QSet<QString> reachOf(const RunPlan &plan, const Graph &graph)
{
    QSet<QString> reached;
    for (const QString &key : graph.inOrder()) {
        const auto isReached = [&reached](const QString &dependency) { return reached.contains(dependency); };
        if (plan.contains(key) || std::ranges::any_of(graph.dependencies(key), isReached))
            reached.insert(key);
    }
    return reached;
}

} // namespace rowcall
