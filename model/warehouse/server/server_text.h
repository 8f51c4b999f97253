#pragma once

#include "model/data/value.h"

namespace rowcall {

/// Reads the forms that PostgreSQL and ODBC share: ISO dates and times, and PostgreSQL's bytea. Nothing if
/// `type` cannot hold the value.
std::optional<Value> parseServerText(QByteArrayView text, const Type &type);

/// The way back, for any value but NULL or a blob.
QByteArray toServerText(const Value &value);

} // namespace rowcall
