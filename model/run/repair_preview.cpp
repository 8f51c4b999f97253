#include "model/run/repair_preview.h"

#include "model/data/wording.h"
#include "model/job/graph.h"

namespace rowcall {
namespace {

constexpr qsizetype maxListedIterations = 12;

QString describeIterations(const TaskRecord &loop, const LoopPlan &plan)
{
    const qint64 count = plan.mode == LoopPlan::Chosen ? plan.chosen.size()
                         : plan.mode == LoopPlan::Unsuccessful
                             ? loop.output.count - loop.iterations[State::Success]
                             : loop.output.count;
    QList<int> numbers = plan.chosen.values();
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
    const QSet<QString> reached = reachOf(plan, graph);
    QStringList lines;
    for (const QString &key : graph.inOrder()) {
        const bool isBelow = std::ranges::any_of(
            graph.dependencies(key), [&reached](const QString &above) { return reached.contains(above); });
        if (!reached.contains(key))
            continue;
        const TaskRecord &task = *run.task(key);
        if (isBelow)
            lines << (task.isLoop ? Tr::tr("%1: all iterations, if the tasks above it allow")
                                  : Tr::tr("%1: runs if the tasks above it allow"))
                         .arg(key);
        else if (task.isLoop && task.output.id != 0)
            lines << describeIterations(task, plan[key]);
        else
            lines << Tr::tr("%1: runs again").arg(key);
    }
    return lines;
}

} // namespace rowcall
