#include "model/run/parent_run.h"

#include "model/data/error.h"

namespace rowcall {

RunPlan planToFollowChild(History &history, const Job &job, const RunRecord &parent, qint64 childId)
{
    for (const Task &task : job.tasks) {
        if (!task.runsJob())
            continue;
        const TaskRecord &record = *parent.task(task.outerKey());
        QList<Attempt> latest = record.isLoop
                                    ? history.latestAttempts(record.output.id, 0, record.output.count)
                                    : history.latestAttempts(record.id, -1, 1);
        const int step = job.stepIndexOf(task);
        const QList<QList<Attempt>> steps = history.stepsOf(latest, step + 1);
        std::ranges::transform(steps, latest.begin(), [](const QList<Attempt> &own) { return own.last(); });
        const auto caller = std::ranges::find(latest, childId, &Attempt::childRunId);
        if (caller == latest.end())
            continue;
        RepairChoice choice{.task = record.key, .action = RepairChoice::Finish};
        if (record.isLoop)
            choice.iteration = caller->subject.iteration;
        RunPlan plan = planRepair(job, parent, {choice});
        if (plan[record.key].startsOver)
            break;
        if (record.isLoop)
            plan[record.key].outdated.insert(*choice.iteration, {step, childId});
        return plan;
    }
    throw Error(Tr::tr("Run %1 is out of date, because run %2, which started it, has run that part again or "
                       "is going to. Repair run %2.")
                    .arg(childId)
                    .arg(parent.summary.id));
}

} // namespace rowcall
