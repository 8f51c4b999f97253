#pragma once

#include "model/data/value.h"

#include <QDate>

#include <optional>

namespace rowcall {

// The one reader of dates and times in machine text. For people's text there is model/table/spellings.h.

/// The Date, Timestamp or TimestampTz that `text` spells, year first. None of these functions allocates.
std::optional<Value> readIsoMoment(QByteArrayView text);
std::optional<Value> readIsoTime(QByteArrayView text);

/// A valid `day` as a Date, or as a timestamp if `clock` has a time and perhaps a zone.
std::optional<Value> momentOn(QDate day, QByteArrayView clock);

/// A value of `type` as a database prints it, which may be infinite, BC, past the year 9999, or 24:00:00.
std::optional<Value> readServerMoment(QByteArrayView text, const Type &type);

} // namespace rowcall
