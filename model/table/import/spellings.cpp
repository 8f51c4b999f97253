#include "model/table/import/spellings.h"

#include "model/data/temporal.h"

#include <QDateTime>
#include <QLocale>
#include <QRegularExpression>

namespace rowcall {
namespace {

constexpr QByteArrayView unicodeMinus("\xE2\x88\x92");

bool isAsciiDigit(char byte)
{
    return byte >= '0' && byte <= '9';
}

/// The length of the mark between thousands at the start of `text`, or 0.
qsizetype groupMarkLength(QByteArrayView text, char decimalMark)
{
    if (text.front() == (decimalMark == '.' ? ',' : '.') || text.front() == ' ' || text.front() == '\'')
        return 1;
    for (const QByteArrayView mark : {"\xC2\xA0", "\xE2\x80\xAF", "\xE2\x80\x99"}) {
        if (text.startsWith(mark))
            return mark.size();
    }
    return 0;
}

int takeDigits(QByteArrayView &text)
{
    const qsizetype count = std::ranges::find_if_not(text, isAsciiDigit) - text.begin();
    text = text.sliced(count);
    return int(std::min<qsizetype>(count, 1000));
}

int numberAt(QByteArrayView text, qsizetype start, qsizetype length)
{
    int number = 0;
    for (const char byte : text.sliced(start, length)) {
        if (!isAsciiDigit(byte))
            return -1;
        number = number * 10 + (byte - '0');
    }
    return number;
}

int monthNamed(const QString &word)
{
    static const QHash<QString, int> months = [] {
        QHash<QString, int> byName{{"sept", 9}};
        for (const QLocale::Language language :
             {QLocale::German, QLocale::French, QLocale::Spanish, QLocale::English}) {
            for (int month = 1; month <= 12; ++month) {
                for (const QLocale::FormatType format : {QLocale::LongFormat, QLocale::ShortFormat})
                    byName.insert(QLocale(language).monthName(month, format).toLower().remove('.'), month);
            }
        }
        return byName;
    }();
    return months.value(word.toLower());
}

/// A date as it is spelled. Where the text leaves their order open, `day` is the first number and `month` the
/// second.
struct DateSpelling
{
    QString year;
    QString month;
    QString day;
    QString mark;
    bool isOrderOpen = false;
    QString time;
};

std::optional<DateSpelling> splitDate(QByteArrayView bytes)
{
    static const QRegularExpression outline(R"(^(?:\pL+, )?(.+?)(?:(?:T|,? )(\d\d?:\d\d.*))?$)");
    static const QRegularExpression yearFirst(R"(^(\d{4})([-/.])(\d\d?)\2(\d\d?)$)");
    static const QRegularExpression yearLast(R"(^(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)$)");
    static const QRegularExpression dayThenName(
        R"(^(\d\d?)(?:st|nd|rd|th|\.)?[- /]?(\pL{3,})\.?,?[- /]?(\d{4}|\d\d)$)");
    static const QRegularExpression nameThenDay(R"(^(\pL{3,})\.? (\d\d?)(?:st|nd|rd|th)?,? (\d{4})$)");
    if (bytes.size() > 64)
        return std::nullopt;
    const QRegularExpressionMatch whole = outline.match(QString::fromUtf8(bytes));
    const QString date = whole.captured(1);
    const QString time = whole.captured(2);
    if (const auto match = yearFirst.match(date); match.hasMatch())
        return DateSpelling{
            match.captured(1), match.captured(3), match.captured(4), match.captured(2), false, time};
    // Nobody writes the month first between dots.
    if (const auto match = yearLast.match(date); match.hasMatch())
        return DateSpelling{match.captured(4), match.captured(3),        match.captured(1),
                            match.captured(2), match.captured(2) != ".", time};
    if (const auto match = dayThenName.match(date); monthNamed(match.captured(2)) > 0)
        return DateSpelling{match.captured(3),
                            QString::number(monthNamed(match.captured(2))),
                            match.captured(1),
                            {},
                            false,
                            time};
    if (const auto match = nameThenDay.match(date); monthNamed(match.captured(1)) > 0)
        return DateSpelling{match.captured(3),
                            QString::number(monthNamed(match.captured(1))),
                            match.captured(2),
                            {},
                            false,
                            time};
    return std::nullopt;
}

QString on24HourClock(const QString &time)
{
    static const QRegularExpression twelveHours(R"(^(0?\d|1[0-2])(:[\d:.]+) ?([ap])m(.*)$)",
                                                QRegularExpression::CaseInsensitiveOption);
    const QRegularExpressionMatch match = twelveHours.match(time);
    if (!match.hasMatch())
        return time;
    return QString::number(match.captured(1).toInt() % 12 + (match.captured(3).toLower() == "p" ? 12 : 0))
           + match.captured(2) + match.captured(4);
}

Value dateValue(QDate date)
{
    return Value::fromCount(Type(Kind::Date), QDate(1970, 1, 1).daysTo(date));
}

/// 31.12.2027 and 12/31/2027 fill whole columns, and matching patterns for each costs most of an import.
QDate scanPaddedDate(QByteArrayView text, DateOrder order)
{
    if (text.size() != 10 || text[2] != text[5] || (text[2] != '.' && text[2] != '/' && text[2] != '-')
        || numberAt(text, 6, 4) < 1)
        return {};
    const bool isDayFirst = text[2] == '.' || order != DateOrder::MonthFirst;
    return QDate(numberAt(text, 6, 4), numberAt(text, isDayFirst ? 3 : 0, 2),
                 numberAt(text, isDayFirst ? 0 : 3, 2));
}

} // namespace

std::optional<NumberSpelling> scanNumber(QByteArrayView text, char decimalMark)
{
    NumberSpelling number;
    if (text.startsWith('-') || text.startsWith('+') || text.startsWith(unicodeMinus)) {
        number.looksLikeCode = text.front() == '+';
        number.isPlain = text.front() == '-';
        text = text.sliced(text.startsWith(unicodeMinus) ? unicodeMinus.size() : 1);
    }
    const bool startsWithZero = text.startsWith('0');
    number.wholeDigits = takeDigits(text);
    number.looksLikeCode |= startsWithZero && number.wholeDigits > 1;
    if (number.wholeDigits > 0 && number.wholeDigits <= 3 && !startsWithZero) {
        for (qsizetype mark = 0; !text.isEmpty() && (mark = groupMarkLength(text, decimalMark)) > 0;
             number.wholeDigits += 3) {
            text = text.sliced(mark);
            number.isPlain = false;
            if (takeDigits(text) != 3)
                return std::nullopt;
        }
    }
    const bool hasMark = text.startsWith(decimalMark);
    if (hasMark) {
        text = text.sliced(1);
        number.scale = takeDigits(text);
        number.isPlain &= decimalMark == '.';
    }
    if (hasMark ? number.scale == 0 : number.wholeDigits == 0)
        return std::nullopt;
    if (text.startsWith('e') || text.startsWith('E')) {
        const bool isSigned = text.size() > 1 && (text[1] == '-' || text[1] == '+');
        text = text.sliced(isSigned ? 2 : 1);
        number.hasExponent = true;
        number.looksLikeCode |= !isSigned && !hasMark;
        if (const int digits = takeDigits(text); digits == 0 || digits > 3)
            return std::nullopt;
    }
    return text.isEmpty() ? std::optional(number) : std::nullopt;
}

QByteArray plainNumberText(QByteArrayView text, char decimalMark)
{
    QByteArray plain = text.startsWith(unicodeMinus) ? "-" : "";
    for (const char byte : text) {
        if (byte == decimalMark)
            plain += '.';
        else if (isAsciiDigit(byte) || byte == '-' || byte == 'e' || byte == 'E')
            plain += byte;
    }
    return plain;
}

std::optional<Kind> scanIsoMoment(QByteArrayView text)
{
    const bool hasTime =
        text.size() == 19 && (text[10] == ' ' || text[10] == 'T') && text[13] == ':' && text[16] == ':';
    if ((text.size() != 10 && !hasTime) || text[4] != '-' || text[7] != '-' || numberAt(text, 0, 4) < 1
        || !QDate::isValid(numberAt(text, 0, 4), numberAt(text, 5, 2), numberAt(text, 8, 2)))
        return std::nullopt;
    if (!hasTime)
        return Kind::Date;
    return QTime::isValid(numberAt(text, 11, 2), numberAt(text, 14, 2), numberAt(text, 17, 2))
               ? std::optional(Kind::Timestamp)
               : std::nullopt;
}

std::optional<Value> readMoment(QByteArrayView text, DateOrder order)
{
    if (const std::optional<Kind> kind = scanIsoMoment(text)) {
        Value day = dateValue(QDate(numberAt(text, 0, 4), numberAt(text, 5, 2), numberAt(text, 8, 2)));
        if (kind == Kind::Date)
            return day;
        const auto days = qint64(day.count());
        const qint64 seconds =
            ((days * 24 + numberAt(text, 11, 2)) * 60 + numberAt(text, 14, 2)) * 60 + numberAt(text, 17, 2);
        return Value::fromCount(Type(Kind::Timestamp), Int128(seconds) * 1'000'000);
    }
    if (const QDate padded = scanPaddedDate(text, order); padded.isValid())
        return dateValue(padded);
    std::optional<DateSpelling> date = splitDate(text);
    if (!date)
        return std::nullopt;
    if (date->isOrderOpen && order == DateOrder::MonthFirst)
        std::swap(date->day, date->month);
    return parseDateOrTimestamp(date->year + '-' + date->month + '-' + date->day + ' '
                                + on24HourClock(date->time));
}

bool isDateWithShortYear(QByteArrayView text)
{
    const std::optional<DateSpelling> date = splitDate(text);
    if (!date || date->year.size() != 2
        || (date->mark == "." && text.size() < 8)) // 1.2.10 is more likely a version.
        return false;
    const auto isValid = [](const QString &month, const QString &day) {
        return QDate::isValid(2000, month.toInt(), day.toInt());
    };
    return isValid(date->month, date->day) || isValid(date->day, date->month);
}

bool isBooleanWord(QByteArrayView text)
{
    return text.compare("true", Qt::CaseInsensitive) == 0 || text.compare("false", Qt::CaseInsensitive) == 0;
}

} // namespace rowcall
