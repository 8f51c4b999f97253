#include "model/table/copy/look_back.h"

#include "model/data/error.h"
#include "model/data/number.h"

#include <QMap>
#include <QRegularExpression>

namespace rowcall {

namespace {

constexpr qint64 secondsInADay = 86'400;

std::optional<qint64> secondsOfStretch(const QString &stretch)
{
    static const QRegularExpression form(R"(\A\s*(\d{1,6})\s*([a-z]+?)s?\s*\z)");
    static const QMap<QString, qint64> units{
        {"second", 1}, {"minute", 60}, {"hour", 3600}, {"day", secondsInADay}, {"week", 7 * secondsInADay}};
    const QRegularExpressionMatch match = form.match(stretch.toLower());
    if (!units.contains(match.captured(2)))
        return std::nullopt;
    return match.captured(1).toLongLong() * units[match.captured(2)];
}

} // namespace

Value lookedBack(const Value &watermark, const QString &stretch)
{
    const Type &type = watermark.type();
    if (type.isDateOrTimestamp()) {
        const std::optional<qint64> seconds = secondsOfStretch(stretch);
        if (!seconds)
            throw Error(Tr::tr("The watermark is a time, so the look-back has to be like “3 days” or “12 "
                               "hours”, not “%1”.")
                            .arg(stretch));
        const Int128 count = type.kind() == Kind::Date
                                 ? (*seconds + secondsInADay - 1) / secondsInADay
                                 : *seconds * powerOfTen(type.kind() == Kind::TimestampNs ? 9 : 6);
        return Value::fromCount(type, watermark.count() - count);
    }
    if (!type.isExactNumber())
        throw Error(Tr::tr("A look-back needs a watermark that is a date, a timestamp or an exact number."));
    const std::optional<Value> number = parseExactNumber(stretch.toUtf8());
    const std::optional<Value> amount = number ? fitNumber(*number, type) : std::nullopt;
    if (!amount || amount->count() < 0)
        throw Error(Tr::tr("The watermark is a number, so the look-back has to be one of its kind, not “%1”.")
                        .arg(stretch));
    const Int128 count = watermark.count() - amount->count();
    return type.kind() == Kind::Decimal ? Value::fromCount(type, count) : Value::integer(count);
}

} // namespace rowcall
