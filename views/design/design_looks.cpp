#include "views/design/design_looks.h"

#include "model/data/wording.h"
#include "model/job/loop_inputs.h"
#include "views/canvas/task_wording.h"
#include "views/documents/item_wording.h"
#include "views/documents/job_insight.h"

namespace rowcall {
namespace {

QString describeInputs(const Task &loop, const LoopPreview &preview)
{
    const QString lookup = lookupOf(loop);
    if (!lookup.isEmpty())
        return loop.loop.key.isEmpty()
                   ? Tr::tr("For each row of %1").arg(lookup)
                   : Tr::tr("For each row of %1, by %2").arg(lookup, loop.loop.key.join(", "));
    if (!preview.inputs.rows.columns().isEmpty())
        return Tr::tr("For each of %Ln listed values", nullptr, preview.inputs.totalRows);
    return loop.loop.inputs.isEmpty() ? Tr::tr("No inputs yet")
                                      : Tr::tr("For each of %1").arg(abridged(loop.loop.inputs, 80));
}

void describeLoop(const Task &loop, const JobInsight &insight, NodeLook &look)
{
    const LoopPreview preview = insight.previews().loops.value(loop.key);
    look.badge = Tr::tr("%1 at a time").arg(loop.loop.concurrency);
    if (!preview.inputs.rows.columns().isEmpty())
        look.edgeLabel = rowCountText(preview.inputs.totalRows);
    if (const std::optional<qint64> toRun = insight.rowsToRun(loop))
        look.edgeLabel +=
            '\n' + (*toRun == 0 ? Tr::tr("none will run") : Tr::tr("%Ln will run", nullptr, *toRun));
    look.lines.append({describeInputs(loop, preview)});
    if (loop.loop.onlyChanged)
        look.lines.append({Tr::tr("Only new or changed rows"), "equal"});
    if (loop.loop.stopAfterFailures > 0)
        look.lines.append(
            {Tr::tr("Stops after %Ln failure(s)", nullptr, loop.loop.stopAfterFailures), "circle-stop"});
}

QString describeWork(const Task &task, bool isAmongSteps)
{
    const TaskType &type = *task.type;
    if (!type.isKnown())
        return task.typeField();
    if (type.describe)
        return type.describe(task);
    QStringList parts{&type == &TaskType::sql() ? QString("SQL") : type.label};
    const bool isNamedAfterPath = type.nameOf(task.path) == task.key;
    if (type.hasPath() && task.path.isEmpty())
        return parts.first() + " · " + wordingOf(kindRunBy(type)).noneChosen;
    if (type.hasPath() && !(task.isNested() && isNamedAfterPath))
        parts << type.nameOf(task.path);
    else if (type.hasPath() && !isAmongSteps)
        parts << Tr::tr("%Ln parameter(s)", nullptr, task.parameters.size());
    if (type.has(TaskType::HasWarehouse) && (!task.isNested() || parts.size() == 1))
        parts << task.warehouse;
    return parts.join(" · ");
}

} // namespace

NodeLook designLookOf(const Job &job, const Task &task, const JobInsight &insight)
{
    NodeLook look{.title = task.key,
                  .icon = task.type->icon,
                  .isLoop = task.isLoop(),
                  .isEditable = true,
                  .hasBranches = task.isCondition(),
                  .isFaded = task.disabled};
    if (task.isLoop())
        describeLoop(task, insight, look);
    else
        look.lines.append({describeWork(task, task.isNested() && job.stepsOf(task.parent).size() > 1)});
    if (const auto &tables = insight.previews().controlTables; tables.contains(task.key))
        look.lines.append({tables[task.key].name.brief(), "table"});
    if (task.runIf != RunIf::AllSuccess)
        look.lines.append({Tr::tr("Runs if: %1").arg(runIfLabels()[int(task.runIf)]), "split"});
    if (const QString retries = describeRetries(task); !retries.isEmpty())
        look.lines.append({retries, "rotate-cw"});
    if (task.disabled)
        look.badge = Tr::tr("Disabled");
    const QStringList transaction = insight.steps().transactionOf(task.key).value_or(QStringList());
    look.sharesTransaction = transaction.indexOf(task.key) > 0;

    QStringList lines;
    for (const NodeLine &line : std::as_const(look.lines))
        lines << line.text;
    if (transaction.size() > 1)
        lines << Tr::tr("One transaction: %1").arg(transaction.join(", "));
    if (task.isNested() || task.isLoop())
        look.toolTip = lines.join('\n');

    QStringList problems;
    for (const Problem &problem : insight.problemsOf(task.key))
        problems << problem.message;
    look.problem = problems.join('\n');
    return look;
}

} // namespace rowcall
