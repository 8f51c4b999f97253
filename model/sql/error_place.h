#pragma once

#include "model/data/error.h"

namespace rowcall {

/// The line of `text` that holds `position`, counted from 1.
int lineAt(const QString &text, qsizetype position);

/// "queries/a.sql, line 3: …" for an error in `text`. `source` may be empty.
QString describeAt(const Error &error, const QString &source, const QString &text);

/// The place that an error's message starts with, as describeAt() and notebooks write it.
struct ErrorPlace
{
    QString text;
    QString path;
    int cell = 0;
    int line = 0;
    QString message;

    static ErrorPlace of(const QString &error);
};

} // namespace rowcall
