#pragma once

#include "model/data/value.h"

#include <QTimeZone>

#include <optional>

// For servers that send and take an instant as the time on their session's clock. Offsets are in seconds.
namespace rowcall {

/// By a name such as "Europe/Berlin", or an offset such as "+02:00". Invalid for anything else.
QTimeZone zoneCalled(const QString &name);
/// "+02:00", with seconds if it has any.
QString offsetText(int offset);

int offsetAt(const Value &instant, const QTimeZone &zone);
/// The Timestamp that the zone's clocks show at an instant.
Value clockTimeOf(const Value &instant, const QTimeZone &zone);
/// Nothing if the zone's clocks show that time twice, or never.
std::optional<int> offsetOfClockTime(const Value &clockTime, const QTimeZone &zone);

} // namespace rowcall
