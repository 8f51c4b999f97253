#include "model/data/time_zone.h"

#include "model/data/error.h"
#include "model/data/temporal.h"
#include "model/data/wording.h"

#include <QRegularExpression>

#include <mutex>

namespace rowcall {
namespace {

std::mutex chosenZoneMutex;
std::optional<QTimeZone> chosenZone;

bool isPortableZoneName(const QString &name)
{
    static const QRegularExpression areaAndPlace(R"(\A(UTC|[A-Z][A-Za-z]+(/[\w+-]+)+)\z)");
    return areaAndPlace.match(name).hasMatch();
}

qint64 offsetAt(qint64 instant, const QTimeZone &zone)
{
    // Rounded down, so that the last moment before a change keeps its offset before 1970 as well.
    const qint64 seconds = instant / microsPerSecond - (instant % microsPerSecond < 0 ? 1 : 0);
    return zone.offsetFromUtc(QDateTime::fromSecsSinceEpoch(seconds, Qt::UTC)) * microsPerSecond;
}

} // namespace

QTimeZone sessionTimeZone()
{
    static const QTimeZone utc = QTimeZone::utc();
    return chosenTimeZone().value_or(utc);
}

std::optional<QTimeZone> chosenTimeZone()
{
    const std::lock_guard lock(chosenZoneMutex);
    return chosenZone;
}

void chooseTimeZone(const std::optional<QTimeZone> &zone)
{
    const std::lock_guard lock(chosenZoneMutex);
    chosenZone = zone;
}

QTimeZone timeZoneNamed(const QString &name)
{
    if (QTimeZone zone(name.toUtf8()); isPortableZoneName(name) && zone.isValid())
        return zone;
    throw Error(
        Tr::tr("There is no time zone “%1”. Give UTC or a name like Europe/Berlin.").arg(abridged(name, 60))
        + didYouMean(name, timeZoneNames()));
}

QStringList timeZoneNames()
{
    QStringList names;
    for (const QByteArray &id : QTimeZone::availableTimeZoneIds()) {
        if (const QString name = QString::fromUtf8(id); isPortableZoneName(name))
            names << name;
    }
    return names;
}

QString computerTimeZoneName()
{
    const QTimeZone zone = QTimeZone::systemTimeZone();
    const QString name = QString::fromUtf8(zone.id());
    return zone.isValid() && isPortableZoneName(name) && name != "Etc/UTC" ? name : "UTC";
}

qint64 wallClockAt(qint64 instant, const QTimeZone &zone)
{
    return instant + offsetAt(instant, zone);
}

qint64 instantAt(qint64 wallClock, const QTimeZone &zone)
{
    const qint64 later = wallClock - offsetAt(wallClock + microsPerDay, zone);
    return wallClockAt(later, zone) == wallClock ? later
                                                 : wallClock - offsetAt(wallClock - microsPerDay, zone);
}

} // namespace rowcall
