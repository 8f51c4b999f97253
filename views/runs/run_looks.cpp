#include "views/runs/run_looks.h"

#include "model/data/error.h"
#include "model/data/wording.h"

namespace rowcall {

NodeLook runLookOf(const Task &task, const RunRecord &run)
{
    const TaskRecord &record = *run.task(task.outerKey());
    const Status &status = record.status;
    if (task.isNested())
        return {.title = task.key,
                .icon = task.type->icon,
                .progress = record.iterations,
                .toolTip = record.iterations.describe()};

    QStringList facts{stateLabel(status.state)};
    if (!task.isLoop() && status.state == State::Success && record.output.id != 0)
        facts << rowCountText(record.output.count);
    if (const qint64 failed = record.iterations.failed(); failed > 0)
        facts << Tr::tr("%1 of %2 failed").arg(grouped(failed), grouped(record.output.count));
    if (status.duration >= 0)
        facts << (task.isLoop() && status.attempts > 1 ? Tr::tr("repair took %1") : "%1")
                     .arg(durationText(status.duration));

    NodeLook look{.title = task.key,
                  .icon = theme::iconOf(status.state).name(),
                  .iconTone = theme::toneOf(status.state),
                  .lines = {{facts.join(" · ")}},
                  .toolTip = record.error,
                  .isLoop = task.isLoop(),
                  .hasBranches = task.isCondition(),
                  .isFaded = status.state == State::Excluded || status.state == State::Disabled};
    if (task.isLoop() && record.output.id != 0) {
        look.badge = record.output.count == 0
                         ? Tr::tr("0 iterations")
                         : Tr::tr("%1 of %2")
                               .arg(grouped(isActive(status.state) ? record.iterations.ended()
                                                                   : record.iterations[State::Success]),
                                    grouped(record.output.count));
    }
    return look;
}

} // namespace rowcall
