#pragma once

#include <QTimeZone>

#include <optional>

namespace rowcall {

/// The zone of sessions, in which a date or time without an offset is meant. An open workspace sets it for
/// the process, and it is UTC unless one has been chosen. Safe to use from any thread.
QTimeZone sessionTimeZone();
std::optional<QTimeZone> chosenTimeZone();
void chooseTimeZone(const std::optional<QTimeZone> &zone);

/// Throws unless `name` is UTC or like Asia/Tokyo. Databases disagree about abbreviations and offsets.
QTimeZone timeZoneNamed(const QString &name);
QStringList timeZoneNames();
/// UTC if the computer's zone has no such name.
QString computerTimeZoneName();

/// What the zone's clocks show at an instant. Both count microseconds since 1970.
qint64 wallClockAt(qint64 instant, const QTimeZone &zone);
/// The reverse. As in DuckDB and PostgreSQL, a time that occurs twice is the later one, and a time that is
/// skipped keeps the offset from before.
qint64 instantAt(qint64 wallClock, const QTimeZone &zone);

} // namespace rowcall
