#pragma once

#include "model/data/error.h"

namespace rowcall {

/// {"code": "constraint", "file": "a.sql", "line": 3}, without what is unknown. Empty if all is.
QByteArray errorDetailsToJson(const ErrorDetails &details);
/// A word from a later version reads as none.
ErrorDetails errorDetailsFromJson(const QByteArray &json);

/// `message` without the place that Error::at() has put in front.
QString withoutPlace(const QString &message, const ErrorPlace &place);

/// The place at the start of an error in a format-1 history, which stored only the text.
ErrorPlace placeInFormat1Error(const QString &message);

} // namespace rowcall
