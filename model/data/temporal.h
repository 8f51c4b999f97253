#pragma once

#include "model/data/value.h"

#include <optional>

namespace rowcall {

constexpr qint64 microsPerSecond = 1'000'000;
constexpr qint64 secondsPerDay = 86'400;
constexpr qint64 microsPerDay = secondsPerDay * microsPerSecond;

/// Microseconds since 1970-01-01 UTC, by the system clock.
qint64 currentMicroseconds();

/// A date, time or timestamp in ISO 8601 with all its digits. A timestamp with zone is given in UTC.
QByteArray temporalText(const Value &value);

/// The Date, Timestamp or TimestampTz that `text` spells, year first.
std::optional<Value> parseDateOrTimestamp(const QString &text);
std::optional<Value> parseTime(const QString &text);

/// A date or timestamp as another of those kinds, or nothing if that would lose its time of day. One without
/// a zone is meant in sessionTimeZone().
std::optional<Value> fitTemporal(const Value &value, Kind kind);

} // namespace rowcall
