#include "model/sql/error_place.h"

namespace rowcall {

int lineAt(const QString &text, qsizetype position)
{
    return int(QStringView(text).left(position).count(u'\n')) + 1;
}

ErrorPlace placeInText(const Error &error, const QString &file, const QString &text)
{
    const qsizetype position = error.position();
    if (position < 0)
        return {.file = file};
    const qsizetype lineStart = QStringView(text).left(position).lastIndexOf(u'\n') + 1;
    return {.file = file,
            .line = lineAt(text, position),
            .column = int(position - lineStart) + 1,
            .position = position};
}

QString describeAt(const Error &error, const QString &file, const QString &text)
{
    return error.at(placeInText(error, file, text)).message();
}

} // namespace rowcall
