#include "model/data/temporal.h"

#include "model/data/iso_moment.h"
#include "model/data/time_zone.h"

#include <QDate>

#include <chrono>

namespace rowcall {
namespace {

constexpr qint64 julianDayOf1970 = 2'440'588;

QByteArray padded(qint64 number, int width)
{
    return QByteArray::number(number).rightJustified(width, '0');
}

QByteArray dateText(qint64 days)
{
    const QDate date = QDate::fromJulianDay(days + julianDayOf1970);
    // QDate skips the year 0, which ISO 8601 has.
    const int year = date.year() < 0 ? date.year() + 1 : date.year();
    return (year < 0 ? "-" : "") + padded(qAbs(year), 4) + '-' + padded(date.month(), 2) + '-'
           + padded(date.day(), 2);
}

QByteArray clockText(qint64 ticks, qint64 ticksPerSecond)
{
    const qint64 seconds = ticks / ticksPerSecond;
    QByteArray text =
        padded(seconds / 3600, 2) + ':' + padded(seconds / 60 % 60, 2) + ':' + padded(seconds % 60, 2);
    if (const qint64 part = ticks % ticksPerSecond) {
        text += '.' + QByteArray::number(ticksPerSecond + part).mid(1);
        while (text.endsWith("000"))
            text.chop(3);
    }
    return text;
}

/// False for infinity, which is the same in every zone.
bool isFarFromOverflow(Int128 micros)
{
    constexpr qint64 limit = std::numeric_limits<qint64>::max() - 2 * microsPerDay;
    return micros > -limit && micros < limit;
}

} // namespace

qint64 currentMicroseconds()
{
    using namespace std::chrono;
    return duration_cast<microseconds>(system_clock::now().time_since_epoch()).count();
}

QByteArray temporalText(const Value &value)
{
    const auto count = qint64(value.count());
    const bool isDate = value.kind() == Kind::Date;
    const qint64 infinity = isDate ? std::numeric_limits<qint32>::max() : std::numeric_limits<qint64>::max();
    if (count == infinity || count == -infinity)
        return count < 0 ? "-infinity" : "infinity";
    if (isDate)
        return dateText(count);
    if (value.kind() == Kind::Time)
        return clockText(count, microsPerSecond);

    const qint64 ticksPerSecond =
        value.kind() == Kind::TimestampNs ? microsPerSecond * 1000 : microsPerSecond;
    const qint64 ticksPerDay = secondsPerDay * ticksPerSecond;
    const qint64 ticks = (count % ticksPerDay + ticksPerDay) % ticksPerDay;
    return dateText(qint64((value.count() - ticks) / ticksPerDay)) + 'T' + clockText(ticks, ticksPerSecond)
           + (value.kind() == Kind::TimestampTz ? "Z" : "");
}

std::optional<Value> parseDateOrTimestamp(const QString &text)
{
    return readIsoMoment(text.toUtf8());
}

std::optional<Value> parseTime(const QString &text)
{
    return readIsoTime(text.toUtf8());
}

std::optional<Value> fitTemporal(const Value &value, Kind kind)
{
    Int128 micros = value.kind() == Kind::Date ? value.count() * microsPerDay : value.count();
    const bool hasZone = value.kind() == Kind::TimestampTz;
    if (hasZone != (kind == Kind::TimestampTz) && isFarFromOverflow(micros))
        micros = (hasZone ? wallClockAt : instantAt)(qint64(micros), sessionTimeZone());
    if (kind == Kind::Date && micros % microsPerDay != 0)
        return std::nullopt;
    const Int128 count = kind == Kind::Date          ? micros / microsPerDay
                         : kind == Kind::TimestampNs ? micros * 1000
                                                     : micros;
    return count == qint64(count) ? std::optional(Value::fromCount(Type(kind), count)) : std::nullopt;
}

} // namespace rowcall
