#include "views/design/design_looks.h"

#include "model/data/wording.h"
#include "model/job/loop_inputs.h"
#include "views/canvas/task_wording.h"
#include "views/documents/item_wording.h"
#include "views/documents/job_insight.h"

namespace rowcall {
namespace {

void describeLoop(const Task &loop, const JobInsight &insight, NodeLook &look)
{
    const LoopPreview preview = insight.previews().loops.value(loop.key);
    const bool isCounted = !preview.inputs.rows.columns().isEmpty();
    const QString lookup = lookupOf(loop);
    look.badge = Tr::tr("%1 at a time").arg(loop.loop.concurrency);
    if (isCounted)
        look.edgeLabel = rowCountText(preview.inputs.totalRows);
    look.lines.append(
        {!lookup.isEmpty() ? Tr::tr("For each row of %1").arg(lookup)
         : isCounted       ? Tr::tr("For each of %Ln listed values", nullptr, preview.inputs.totalRows)
         : loop.loop.inputs.isEmpty() ? Tr::tr("No inputs yet")
                                      : Tr::tr("For each of %1").arg(abridged(loop.loop.inputs, 80))});
    if (loop.loop.stopAfterFailures > 0)
        look.lines.append(
            {Tr::tr("Stops after %Ln failure(s)", nullptr, loop.loop.stopAfterFailures), "circle-stop"});
}

QString describeWork(const Task &task)
{
    const TaskType *type = task.type;
    if (!type->isKnown())
        return task.typeField();
    if (type->describe)
        return type->describe(task);
    QStringList parts{task.type == &TaskType::sql() ? QString("SQL") : type->label};
    if (task.path.isEmpty())
        parts << wordingOf(kindRunBy(*type)).noneChosen;
    else if (task.isNested() && type->nameOf(task.path) == task.key)
        parts << Tr::tr("%Ln parameter(s)", nullptr, task.parameters.size());
    else
        parts << type->nameOf(task.path);
    if (type->hasCode() && !task.path.isEmpty() && !task.isNested())
        parts << task.warehouse;
    return parts.join(" · ");
}

} // namespace

NodeLook designLookOf(const Task &task, const JobInsight &insight)
{
    NodeLook look{.title = task.key,
                  .icon = task.type->icon,
                  .isLoop = task.isLoop(),
                  .hasPorts = true,
                  .hasBranches = task.isCondition(),
                  .isFaded = task.disabled};
    if (task.isLoop())
        describeLoop(task, insight, look);
    else
        look.lines.append({describeWork(task)});
    if (const auto &tables = insight.previews().controlTables; tables.contains(task.key))
        look.lines.append({tables[task.key].name.brief(), "table"});
    if (task.runIf != RunIf::AllSuccess)
        look.lines.append({Tr::tr("Runs if: %1").arg(runIfLabels()[int(task.runIf)]), "split"});
    if (const QString retries = describeRetries(task); !retries.isEmpty())
        look.lines.append({retries, "rotate-cw"});
    if (task.disabled)
        look.badge = Tr::tr("Disabled");
    QStringList problems;
    for (const Problem &problem : insight.problemsOf(task.key))
        problems << problem.message;
    look.problem = problems.join('\n');
    return look;
}

} // namespace rowcall
