#include "model/table/import/workbook/number_format.h"

#include "model/data/number.h"
#include "model/data/value_text.h"
#include "model/table/spreadsheet_text.h"

#include <QRegularExpression>

#include <cmath>

namespace rowcall {

namespace {

constexpr qint64 millisPerDay = 86'400'000;
constexpr qint64 daysFrom1904 = 24'107;
constexpr double phantomLeapDay = 60;
constexpr double largestSerial = 3e6;
constexpr double daysPerLeapYear = 366;

/// A time of day, or a duration such as 30:00:00.
QByteArray elapsedText(double days)
{
    constexpr qint64 millisPerHour = 3'600'000;
    const qint64 millis = std::llround(qAbs(days) * millisPerDay);
    const QByteArray withinHour =
        toUtf8Text(Value::fromCount(Type(Kind::Time), Int128(millis % millisPerHour) * 1000));
    return QByteArray(days < 0 ? "-" : "") + QByteArray::number(millis / millisPerHour).rightJustified(2, '0')
           + withinHour.sliced(2);
}

/// The section as a pattern for a code's digits, or nothing if it is for an amount.
QByteArray maskIn(QString section)
{
    static const QRegularExpression quoting(R"(\[[^]]*\]|["\\])");
    static const QRegularExpression code(R"(^(0+|\(?0+([-) ]+0+)+|[(#0][#0) ]*(-[#0]+)+)$)");
    return code.match(section.remove(quoting)).hasMatch() ? section.toLatin1() : QByteArray();
}

} // namespace

NumberFormat NumberFormat::ofCode(const QString &code)
{
    static const QRegularExpression decoration(
        R"("[^"]*"|\\.|\[(?![hms]+\])[^]]*\]|[_*].|(?<=s)[.,]0+|(?<=s\])[.,]0+)");
    static const QRegularExpression digit("[0#?]|general");
    static const QRegularExpression condition(R"(^\[<=(\d+)\])");
    const QString letters = code.toLower().remove(decoration).section(';', 0, 0);
    NumberFormat format;
    // Beside digits, letters are a unit: the D of "0.00 USD" is no day.
    if (letters.contains(digit)) {
        format.m_mask = maskIn(code.section(';', 0, 0));
        if (const QRegularExpressionMatch match = condition.match(code); match.hasMatch()) {
            format.m_maskLimit = match.captured(1).toDouble();
            format.m_secondMask = maskIn(code.section(';', 1, 1));
        }
        return format;
    }
    format.m_isElapsed = letters.contains('[');
    format.m_hasTime = format.m_isElapsed || letters.contains('h') || letters.contains('s');
    format.m_hasDate = !format.m_isElapsed
                       && (letters.contains('y') || letters.contains('d') || letters.contains(u'ว')
                           || (letters.contains('m') && !format.m_hasTime));
    return format;
}

NumberFormat NumberFormat::ofBuiltIn(int id)
{
    const auto within = [id](int first, int last) { return id >= first && id <= last; };
    NumberFormat format;
    // From 27 to 58 they are East Asian, and from 71 Thai.
    format.m_hasDate = within(14, 17) || id == 22 || within(27, 31) || within(34, 36) || within(50, 58)
                       || within(71, 74) || id == 77 || id == 81;
    format.m_hasTime = within(18, 22) || within(32, 33) || within(45, 47) || within(75, 80);
    format.m_isElapsed = id == 46 || id == 79;
    return format;
}

std::optional<QByteArray> NumberFormat::spell(double number, bool countsFrom1904) const
{
    if ((m_hasDate || m_hasTime) && qAbs(number) < largestSerial)
        return spellMoment(number, countsFrom1904);
    // Excel shows 15 digits. Those beyond are the noise of its arithmetic, as in 0.30000000000000004.
    QByteArray shown = QByteArray::number(number, 'g', excel::exactDigits);
    if (number != std::floor(number) || qAbs(number) >= 1e18)
        return shown;
    const QByteArray whole = toUtf8Text(parseExactNumber(shown).value_or(Value::real(number)));
    return number < 0 ? whole : masked(whole);
}

std::optional<QByteArray> NumberFormat::spellDigits(const QByteArray &digits, bool countsFrom1904) const
{
    return m_hasDate || m_hasTime ? spell(digits.toDouble(), countsFrom1904) : masked(digits);
}

std::optional<QByteArray> NumberFormat::spellMoment(double serial, bool countsFrom1904) const
{
    // A clock format on a large number hides a date.
    if (!m_hasDate && (m_isElapsed || serial < daysPerLeapYear))
        return elapsedText(serial);
    // Excel counts a 0 January and a 29 February 1900, so the days between them are off by one.
    const bool isEarly1900 = !countsFrom1904 && serial >= 0 && serial < phantomLeapDay + 1;
    if (isEarly1900 && m_hasTime && serial > 0 && serial < 1)
        return elapsedText(serial);
    if (isEarly1900 && (serial < 1 || serial >= phantomLeapDay))
        return std::nullopt;
    const qint64 days = countsFrom1904 ? daysFrom1904 : excel::serialOf1970 - (isEarly1900 ? 1 : 0);
    const qint64 millis = std::llround(serial * millisPerDay) - days * millisPerDay;
    const bool isDay = millis % millisPerDay == 0 && !m_hasTime;
    return toUtf8Text(isDay ? Value::fromCount(Type(Kind::Date), millis / millisPerDay)
                            : Value::fromCount(Type(Kind::Timestamp), Int128(millis) * 1000));
}

QByteArray NumberFormat::masked(const QByteArray &digits) const
{
    QByteArray text = m_maskLimit >= 0 && digits.toDouble() > m_maskLimit ? m_secondMask : m_mask;
    const auto isPlace = [](char byte) { return byte == '0' || byte == '#'; };
    if (std::ranges::all_of(std::as_const(text), isPlace))
        return digits.rightJustified(text.size(), '0');
    const qsizetype firstPlace = text.startsWith('(') ? 1 : 0;
    qsizetype left = digits.size();
    for (qsizetype at = text.size() - 1; at >= 0; --at) {
        if (isPlace(text[at]) && left > 0)
            text[at] = digits[--left];
    }
    return '"' + text.insert(firstPlace, digits.first(left)).replace('#', "") + '"';
}

} // namespace rowcall
