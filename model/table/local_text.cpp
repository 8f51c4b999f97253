#include "model/table/local_text.h"

#include "model/data/error.h"
#include "model/table/spellings.h"

namespace rowcall {
namespace {

QString plainNumber(const QString &text, const QLocale &locale)
{
    // Grouping counts only where it is in threes: in German, 1.500 is a whole number and 1.5 is not.
    const char mark = locale.decimalPoint() == "," ? ',' : '.';
    const QByteArray group =
        locale.groupSeparator().trimmed().isEmpty() ? " " : locale.groupSeparator().toUtf8();
    const QByteArray number =
        text.trimmed().replace(u'−', '-').replace(locale.decimalPoint(), QChar(mark)).toUtf8();
    return QString::fromUtf8(scanNumber(number, mark, group) ? plainNumberText(number, mark)
                                                             : QByteArray(number).replace(mark, '.'));
}

/// A locale that writes the year first says nothing about the other two.
DateOrder dateOrderOf(const QLocale &locale)
{
    const QString format = locale.dateFormat(QLocale::ShortFormat);
    if (format.startsWith('y') || locale.language() == QLocale::C)
        return DateOrder::Unknown;
    return format.indexOf('d') < format.indexOf('M') ? DateOrder::DayFirst : DateOrder::MonthFirst;
}

QString isoDate(const QString &text, const QLocale &locale)
{
    const QByteArray bytes = text.trimmed().toUtf8();
    const std::optional<DateSpelling> date = scanDate(bytes);
    const DateOrder order = dateOrderOf(locale);
    if (!date || date->form != DateSpelling::YearLast || (date->isOrderOpen() && order == DateOrder::Unknown))
        return text;
    const std::optional<Value> moment = date->moment(order);
    return moment ? toText(*moment) : text;
}

} // namespace

QString toLocalText(const QString &text, const Type &type, const QLocale &locale)
{
    if (type.isNumber())
        return QString(text).replace('.', locale.decimalPoint());
    return type.isTimestamp() ? QString(text).replace('T', ' ') : text;
}

CellText fromLocalText(const QString &text, const Type &type, const QLocale &locale)
{
    if (type.kind() == Kind::Text)
        return text;
    if (text.trimmed().isEmpty())
        return std::nullopt;
    if (type == Type(Kind::Decimal))
        return plainNumber(text, locale);
    const bool isDate = type.isDateOrTimestamp();
    try {
        return toText(parseValue(type.isNumber() ? plainNumber(text, locale)
                                 : isDate        ? isoDate(text, locale)
                                                 : text,
                                 type));
    } catch (const Error &) {
        return text;
    }
}

} // namespace rowcall
