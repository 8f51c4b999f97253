#include "model/table/local_text.h"

#include "model/data/error.h"

#include <QDate>
#include <QRegularExpression>

namespace rowcall {
namespace {

QString plainNumber(const QString &text, const QLocale &locale)
{
    // Grouping counts only where it is in threes: in German, 1.500 is a whole number and 1.5 is not.
    const QString group = locale.groupSeparator().trimmed().isEmpty()
                              ? "\\h"
                              : QRegularExpression::escape(locale.groupSeparator());
    static thread_local QRegularExpression grouped;
    grouped.setPattern("^[-+]?[1-9]\\d{0,2}(" + group + "\\d{3})+("
                       + QRegularExpression::escape(locale.decimalPoint()) + "\\d*)?$");
    QString number = text.trimmed().replace(u'−', '-');
    if (grouped.match(number).hasMatch())
        number.remove(QRegularExpression(group));
    return number.replace(locale.decimalPoint(), ".");
}

QString isoDate(const QString &text, const QLocale &locale)
{
    static const QRegularExpression yearLast(R"(^\s*(\d\d?)([./-])(\d\d?)\2(\d{4})(.*)$)");
    const QRegularExpressionMatch match = yearLast.match(text);
    const QString format = locale.dateFormat(QLocale::ShortFormat);
    const bool isDotted = match.captured(2) == ".";
    // Dots mean day first everywhere. A locale that writes the year first says nothing about the other two.
    if (!match.hasMatch() || (!isDotted && (format.startsWith('y') || locale.language() == QLocale::C)))
        return text;
    const bool dayFirst = isDotted || format.indexOf('d') < format.indexOf('M');
    return match.captured(4) + '-' + match.captured(dayFirst ? 3 : 1) + '-' + match.captured(dayFirst ? 1 : 3)
           + match.captured(5);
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
