#include "views/canvas/task_wording.h"

#include "model/data/error.h"
#include "model/data/wording.h"

namespace rowcall {

QStringList runIfLabels()
{
    return {Tr::tr("All succeeded"), Tr::tr("At least one succeeded"), Tr::tr("None failed"),
            Tr::tr("All done"),      Tr::tr("At least one failed"),    Tr::tr("All failed")};
}

QString describeRetries(const Task &task)
{
    QStringList parts;
    if (task.retry.maxRetries != 0)
        parts << (task.retry.maxRetries < 0 ? Tr::tr("endless retries")
                                            : Tr::tr("%Ln retries", nullptr, task.retry.maxRetries));
    if (task.timeoutSeconds > 0)
        parts << Tr::tr("%1 s timeout").arg(grouped(task.timeoutSeconds));
    return parts.join(" · ");
}

} // namespace rowcall
