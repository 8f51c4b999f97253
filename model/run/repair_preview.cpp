#include "model/run/repair_preview.h"

#include "model/data/wording.h"
#include "model/job/graph.h"

namespace rowcall {
namespace {

constexpr qsizetype maxListedIterations = 12;

QString describeIterations(const TaskRecord &loop, const TaskPlan &plan)
{
    const qint64 leftAlone =
        loop.iterations[State::Unchanged]
        + (plan.startsOver ? 0 : loop.iterations[State::Success] + loop.iterations[State::Unconfirmed]);
    const qint64 count = plan.only.isEmpty() ? loop.output.count - leftAlone : plan.only.size();
    QList<int> numbers = plan.only.values();
    std::ranges::sort(numbers);
    QStringList listed;
    for (const int number : numbers.mid(0, maxListedIterations))
        listed << '#' + QString::number(number);
    if (numbers.size() > maxListedIterations)
        listed << "…";
    const QString text =
        Tr::tr("%1: %2 of %3, with the saved inputs")
            .arg(loop.key, grouped(count),
                 counted(loop.output.count, Tr::tr("%1 iteration"), Tr::tr("%1 iterations")));
    return listed.isEmpty() ? text : text + " (" + listed.join(", ") + ')';
}

} // namespace

QStringList describeRepair(const Job &job, const RunRecord &run, const QList<RepairChoice> &choices)
{
    const RunPlan plan = planRepair(job, run, choices);
    const Graph graph(job);
    QStringList lines;
    for (const QString &key : graph.inOrder()) {
        const bool isBelow = std::ranges::any_of(
            graph.dependencies(key), [&plan](const QString &above) { return plan.contains(above); });
        if (!plan.contains(key))
            continue;
        const TaskRecord &task = *run.task(key);
        if (isBelow)
            lines << (task.isLoop ? Tr::tr("%1: all iterations, if the tasks above it allow")
                                  : Tr::tr("%1: runs if the tasks above it allow"))
                         .arg(key);
        else if (task.isLoop && task.output.id != 0)
            lines << describeIterations(task, plan[key]);
        else if (task.status.state != State::Unconfirmed || plan[key].startsOver)
            lines << Tr::tr("%1: runs again").arg(key);
        if (plan[key].startsOver || !plan[key].only.isEmpty())
            continue;
        if (task.status.state == State::Unconfirmed)
            lines << Tr::tr("%1: left alone, because it may have been written").arg(key);
        else if (const qint64 count = task.iterations[State::Unconfirmed]; count > 0)
            lines << counted(count,
                             Tr::tr("%2: %1 iteration is left alone, because it may have been written"),
                             Tr::tr("%2: %1 iterations are left alone, because they may have been written"))
                         .arg(key);
    }
    if (run.summary.parentId != 0)
        lines << Tr::tr("Run %1, which started this one, then goes on from there").arg(run.summary.parentId);
    return lines;
}

} // namespace rowcall
