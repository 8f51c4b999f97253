#include "model/history/records.h"

#include "model/data/wording.h"

#include <QCryptographicHash>
#include <QtEndian>

#include <numeric>

namespace rowcall {

qint64 Code::id() const
{
    const QByteArray digest =
        QCryptographicHash::hash((path + QChar(QChar::Null) + text).toUtf8(), QCryptographicHash::Sha256);
    return qFromBigEndian<qint64>(digest.constData());
}

qint64 Tally::total() const
{
    return std::reduce(counts.begin(), counts.end());
}

QString Tally::describe() const
{
    QStringList parts;
    for (const State state :
         {State::Success, State::Failed, State::TimedOut, State::Canceled, State::Interrupted,
          State::Unconfirmed, State::Skipped, State::Running, State::Queued}) {
        if ((*this)[state] > 0)
            parts << grouped((*this)[state]) + ' ' + stateLabel(state).toLower();
    }
    return parts.join(", ");
}

const TaskRecord *RunRecord::task(const QString &key) const
{
    const auto found = std::ranges::find(tasks, key, &TaskRecord::key);
    return found == tasks.end() ? nullptr : &*found;
}

QString durationText(const Status &status, qint64 microseconds)
{
    return status.batchSize == 0 ? durationText(microseconds)
                                 : Tr::tr("%1 (batch)").arg(durationText(microseconds));
}

QString RunSummary::describe() const
{
    return Tr::tr("Run %1 of %2: %3").arg(QString::number(id), job, stateLabel(status.state));
}

} // namespace rowcall
