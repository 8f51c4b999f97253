#pragma once

#include "model/data/error.h"

namespace rowcall {

/// The line of `text` that holds `position`, counted from 1.
int lineAt(const QString &text, qsizetype position);

/// The line and column of an error in `text`, which is the content of `file`. `file` may be empty.
ErrorPlace placeInText(const Error &error, const QString &file, const QString &text);

/// "queries/a.sql, line 3: …": the message of the error at that place.
QString describeAt(const Error &error, const QString &file, const QString &text);

} // namespace rowcall
