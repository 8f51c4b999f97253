#include "model/table/spellings.h"

#include "model/data/iso_moment.h"

#include <QLocale>
#include <QRegularExpression>

#include <array>

namespace rowcall {
namespace {

constexpr QByteArrayView unicodeMinus("\xE2\x88\x92");

bool isAsciiDigit(char byte)
{
    return byte >= '0' && byte <= '9';
}

/// The length of the mark between thousands at the start of `text`, or 0.
qsizetype groupMarkLength(QByteArrayView text, char decimalMark, QByteArrayView only)
{
    if (!only.isEmpty() && !only.startsWith(' '))
        return text.startsWith(only) ? only.size() : 0;
    if (text.front() == decimalMark)
        return 0;
    for (const QByteArrayView space : {" ", "\xC2\xA0", "\xE2\x80\xAF", "\xE2\x80\x89"}) {
        if (text.startsWith(space))
            return space.size();
    }
    for (const QByteArrayView mark : {".", ",", "'", "\xE2\x80\x99"}) {
        if (only.isEmpty() && text.startsWith(mark))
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

struct DatePiece
{
    int value = 0;
    int digits = 0;

    bool isShort() const { return digits == 1 || digits == 2; }
};

DatePiece takeDatePiece(QByteArrayView &text)
{
    DatePiece piece;
    for (; piece.digits < 5 && !text.isEmpty() && isAsciiDigit(text.front()); ++piece.digits)
        piece.value = piece.value * 10 + (std::exchange(text, text.sliced(1)).front() - '0');
    return piece;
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

/// `date` with the time that `rest` begins, or nothing if something else follows the date.
std::optional<DateSpelling> followedBy(DateSpelling date, QByteArrayView rest)
{
    if (rest.isEmpty())
        return date;
    const qsizetype gap = rest.startsWith(", ") ? 2 : rest.front() == 'T' || rest.front() == ' ' ? 1 : 0;
    date.time = rest = rest.sliced(gap);
    return gap > 0 && takeDatePiece(rest).isShort() && rest.startsWith(':') ? std::optional(date)
                                                                            : std::nullopt;
}

std::optional<DateSpelling> scanDateOfDigits(QByteArrayView text)
{
    const DatePiece first = takeDatePiece(text);
    const char mark = text.isEmpty() ? '\0' : text.front();
    if (mark != '-' && mark != '/' && mark != '.')
        return std::nullopt;
    text = text.sliced(1);
    const DatePiece second = takeDatePiece(text);
    if (!second.isShort() || !text.startsWith(mark))
        return std::nullopt;
    text = text.sliced(1);
    const DatePiece third = takeDatePiece(text);
    if (first.digits == 4 && third.isShort())
        return followedBy({DateSpelling::YearFirst, first.value, second.value, third.value, mark}, text);
    if (first.isShort() && (third.digits == 4 || third.digits == 2))
        return followedBy(
            {DateSpelling::YearLast, third.value, second.value, first.value, mark, third.digits == 2}, text);
    return std::nullopt;
}

std::optional<DateSpelling> scanDateWithNames(QByteArrayView bytes)
{
    static const QRegularExpression weekday(R"(^\pL+, )");
    static const QRegularExpression dayThenName(
        R"(^(?<day>\d\d?)(?:st|nd|rd|th|\.)?[- /]?(?<month>\pL{3,})\.?,?[- /]?(?<year>\d{4}|\d\d))");
    static const QRegularExpression nameThenDay(
        R"(^(?<month>\pL{3,})\.? (?<day>\d\d?)(?:st|nd|rd|th)?,? (?<year>\d{4}))");
    const QString text = QString::fromUtf8(bytes).remove(weekday);
    const auto tail = [bytes](const QString &end) {
        return bytes.last(std::min(end.toUtf8().size(), bytes.size()));
    };
    for (const QRegularExpression &pattern : {dayThenName, nameThenDay}) {
        const QRegularExpressionMatch match = pattern.match(text);
        if (const int month = monthNamed(match.captured("month")); month > 0) {
            return followedBy({DateSpelling::NamedMonth, match.captured("year").toInt(), month,
                               match.captured("day").toInt(), 0, match.capturedLength("year") == 2},
                              tail(text.sliced(match.capturedEnd())));
        }
    }
    return scanDateOfDigits(tail(text));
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

/// Accountants write a negative number as (5) or as 5-.
void takeSign(QByteArrayView &text, NumberSpelling &number)
{
    const bool isBracketed = text.startsWith('(') && text.endsWith(')');
    const qsizetype before = text.startsWith(unicodeMinus) ? unicodeMinus.size()
                             : isBracketed || text.startsWith('-') || text.startsWith('+') ? 1
                                                                                           : 0;
    const qsizetype after = isBracketed || (before == 0 && text.endsWith('-')) ? 1 : 0;
    number.isNegative = before + after > 0 && !text.startsWith('+');
    number.isSimple = before + after == 0 || text.startsWith('-');
    number.mayBeCode = after > 0 || text.startsWith('+');
    text = text.sliced(before).chopped(after);
}

} // namespace

std::optional<NumberSpelling> scanNumber(QByteArrayView text, char decimalMark, QByteArrayView groupMark)
{
    NumberSpelling number;
    if (!text.isEmpty() && !(isAsciiDigit(text.front()) && isAsciiDigit(text.back())))
        takeSign(text, number);
    const bool startsWithZero = text.startsWith('0');
    number.wholeDigits = takeDigits(text);
    number.looksLikeCode |= startsWithZero && number.wholeDigits > 1;
    if (number.wholeDigits > 0 && number.wholeDigits <= 3 && !startsWithZero) {
        for (qsizetype mark = 0;
             !text.isEmpty() && (mark = groupMarkLength(text, decimalMark, groupMark)) > 0;
             number.wholeDigits += 3) {
            number.isGrouped = true;
            number.isSimple &= text.front() == '.' || text.front() == ',';
            text = text.sliced(mark);
            if (takeDigits(text) != 3)
                return std::nullopt;
        }
    }
    const bool hasMark = text.startsWith(decimalMark);
    if (hasMark) {
        text = text.sliced(1);
        const QByteArrayView fraction = text;
        number.places = number.scale = takeDigits(text);
        while (number.places > 0 && fraction[number.places - 1] == '0')
            --number.places;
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
    NumberSpelling number;
    takeSign(text, number);
    QByteArray plain = number.isNegative ? "-" : "";
    for (const char byte : text) {
        if (byte == decimalMark)
            plain += '.';
        else if (isAsciiDigit(byte) || byte == '-' || byte == 'e' || byte == 'E')
            plain += byte;
    }
    return plain;
}

QByteArrayView takeCurrency(QByteArrayView &text, QByteArray &buffer)
{
    const qsizetype signs = text.startsWith('-') || text.startsWith('(') ? 1 : 0;
    if (text.size() <= signs || (isAsciiDigit(text[signs]) && isAsciiDigit(text.back())))
        return {};
    for (const QByteArrayView currency : {"$", "€", "£", "¥", "₹"}) {
        const qsizetype at = text.sliced(signs).startsWith(currency) ? signs
                             : text.endsWith(currency)               ? text.size() - currency.size()
                                                                     : -1;
        if (at < 0)
            continue;
        const auto bare = [](QByteArrayView part) { return QString::fromUtf8(part).trimmed().toUtf8(); };
        buffer = bare(text.first(at)) + bare(text.sliced(at + currency.size()));
        text = buffer;
        return currency;
    }
    return {};
}

QDate DateSpelling::date(DateOrder order, std::optional<int> century) const
{
    if (hasShortYear && !century)
        return {};
    const int fullYear = hasShortYear ? *century + (year + 100 - *century % 100) % 100 : year;
    return isOrderOpen() && order == DateOrder::MonthFirst ? QDate(fullYear, day, month)
                                                           : QDate(fullYear, month, day);
}

std::optional<Value> DateSpelling::moment(DateOrder order, std::optional<int> century) const
{
    if (time.contains('m') || time.contains('M'))
        return momentOn(date(order, century), on24HourClock(QString::fromUtf8(time)).toUtf8());
    return momentOn(date(order, century), time);
}

std::optional<DateSpelling> scanDate(QByteArrayView text)
{
    constexpr qsizetype longestDate = 64;
    if (text.size() > longestDate)
        return std::nullopt;
    const std::optional<DateSpelling> date = scanDateOfDigits(text);
    return date ? date : scanDateWithNames(text);
}

bool isBooleanWord(QByteArrayView text)
{
    return text.compare("true", Qt::CaseInsensitive) == 0 || text.compare("false", Qt::CaseInsensitive) == 0;
}

bool isNullWord(QByteArrayView text)
{
    static constexpr std::array<QByteArrayView, 17> words{"na",  "n/a",  "n.a.", "#n/a", "<na>", "nan",
                                                          "nat", "null", "none", "\\N",  "k.a.", "-",
                                                          "--",  "–",    "—",    "?",    "."};
    // This is asked of every cell, so most are ruled out by their first letter.
    constexpr int lowerCaseBit = 0x20;
    return !text.isEmpty() && text.size() <= 4 && !isAsciiDigit(text.back())
           && std::ranges::any_of(words, [text](QByteArrayView word) {
                  return text.size() == word.size()
                         && (text.front() | lowerCaseBit) == (word.front() | lowerCaseBit)
                         && text.compare(word, Qt::CaseInsensitive) == 0;
              });
}

bool spellsValue(QByteArrayView text)
{
    QByteArray buffer;
    QByteArrayView amount = text;
    takeCurrency(amount, buffer);
    if (scanNumber(amount, '.') || scanNumber(amount, ',') || isBooleanWord(text))
        return true;
    constexpr int anyCentury = 2000;
    const std::optional<DateSpelling> date = scanDate(text);
    return date
           && (date->moment(DateOrder::DayFirst, anyCentury)
               || date->moment(DateOrder::MonthFirst, anyCentury));
}

} // namespace rowcall
