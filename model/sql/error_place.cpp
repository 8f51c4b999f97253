#include "model/sql/error_place.h"

#include <QRegularExpression>

namespace rowcall {

int lineAt(const QString &text, qsizetype position)
{
    return int(QStringView(text).left(position).count(u'\n')) + 1;
}

QString describeAt(const Error &error, const QString &source, const QString &text)
{
    if (error.position() < 0)
        return source.isEmpty() ? error.message() : error.within(source).message();
    const QString line = QString::number(lineAt(text, error.position()));
    return error
        .within(source.isEmpty() ? Tr::tr("Line %1").arg(line) : Tr::tr("%1, line %2").arg(source, line))
        .message();
}

ErrorPlace ErrorPlace::of(const QString &error)
{
    static const QRegularExpression pattern(R"(\A(([^\n,]+)(?:, cell (\d+))?, line (\d+)): )");
    const QRegularExpressionMatch match = pattern.match(error);
    return {match.captured(1), match.captured(2), match.captured(3).toInt(), match.captured(4).toInt(),
            error.sliced(match.capturedLength())};
}

} // namespace rowcall
