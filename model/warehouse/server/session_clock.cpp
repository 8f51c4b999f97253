#include "model/warehouse/server/session_clock.h"

#include "model/data/temporal.h"
#include "model/data/time_zone.h"

#include <QRegularExpression>

namespace rowcall {
namespace {

int offsetAtMicros(Int128 instant, const QTimeZone &zone)
{
    return int((wallClockAt(qint64(instant), zone) - instant) / microsPerSecond);
}

} // namespace

QTimeZone zoneCalled(const QString &name)
{
    static const QRegularExpression offset(R"(\A([-+])(\d+):(\d+)\z)");
    const QRegularExpressionMatch match = offset.match(name);
    if (!match.hasMatch())
        return QTimeZone::isTimeZoneIdAvailable(name.toUtf8()) ? QTimeZone(name.toUtf8()) : QTimeZone();
    const int seconds = 60 * (60 * match.captured(2).toInt() + match.captured(3).toInt());
    return QTimeZone(match.captured(1) == "-" ? -seconds : seconds);
}

QString offsetText(int offset)
{
    return (offset < 0 ? '-' : '+')
           + QTime(0, 0).addSecs(std::abs(offset)).toString(offset % 60 == 0 ? "HH:mm" : "HH:mm:ss");
}

int offsetAt(const Value &instant, const QTimeZone &zone)
{
    return offsetAtMicros(instant.count(), zone);
}

Value clockTimeOf(const Value &instant, const QTimeZone &zone)
{
    return Value::fromCount(Type(Kind::Timestamp), wallClockAt(qint64(instant.count()), zone));
}

std::optional<int> offsetOfClockTime(const Value &clockTime, const QTimeZone &zone)
{
    const int before = offsetAtMicros(clockTime.count() - microsPerDay, zone);
    const int after = offsetAtMicros(clockTime.count() + microsPerDay, zone);
    const auto fits = [&](int offset) {
        return offsetAtMicros(clockTime.count() - Int128(offset) * microsPerSecond, zone) == offset;
    };
    if (before == after)
        return before;
    return fits(before) == fits(after) ? std::nullopt : std::optional(fits(before) ? before : after);
}

} // namespace rowcall
