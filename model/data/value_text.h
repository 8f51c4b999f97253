#pragma once

#include "model/data/value.h"

namespace rowcall {

/// A value spelled with all its digits: ISO 8601 for dates and times, JSON for lists and structs, "NULL" for
/// NULL.
QByteArray toUtf8Text(const Value &value);
QString toText(const Value &value);

/// The value of `type` that `text` spells. Throws rather than round, cut or guess.
Value parseValue(const QString &text, const Type &type);

} // namespace rowcall
