#include "views/runs/run_wording.h"

#include "model/data/error.h"
#include "model/data/value_text.h"
#include "model/data/wording.h"

#include <QDateTime>

namespace rowcall {

QString startText(const Status &status)
{
    const QDateTime start = QDateTime::fromMSecsSinceEpoch(status.start / 1000);
    return start.toString(start.date() == QDate::currentDate() ? "HH:mm:ss" : "yyyy-MM-dd HH:mm");
}

QString doneInRunText(const Status &status)
{
    return Tr::tr("Done in run %1").arg(status.doneInRun);
}

QStringList parameterTexts(const RunSummary &run)
{
    QStringList texts;
    for (const auto &[name, value] : run.parameters)
        texts << name + " = " + abridged(toText(value), 40);
    return texts;
}

QString describeRun(const RunSummary &run)
{
    QStringList parts{Tr::tr("Run %1").arg(run.id), stateLabel(run.status.state), startText(run.status)};
    if (run.status.duration >= 0)
        parts << durationText(run.status.duration);
    return (parts + parameterTexts(run)).join(" · ");
}

} // namespace rowcall
