#include "model/data/iso_moment.h"

#include "model/data/temporal.h"

namespace rowcall {

namespace {

constexpr qint64 microsPerMinute = 60 * microsPerSecond;
constexpr qint64 microsPerHour = 60 * microsPerMinute;

qint64 daysSince1970(QDate day)
{
    return QDate(1970, 1, 1).daysTo(day);
}

/// Reads the pieces of a date or time from left to right. After a piece that is wrong, nothing comes of it.
class MomentReader
{
public:
    /// Only a server's pieces may have any number of digits.
    enum Writer { Anyone, Server };

    MomentReader(QByteArrayView text, Writer writer)
        : m_rest(text)
        , m_isStrict(writer == Anyone)
    {
    }

    bool isAtEnd() const { return m_rest.isEmpty(); }
    void require(bool condition) { m_isValid &= condition; }

    bool take(QByteArrayView word)
    {
        const bool isNext = m_rest.startsWith(word);
        m_rest = m_rest.sliced(isNext ? word.size() : 0);
        return isNext;
    }

    bool take(char letter)
    {
        const bool isNext = m_rest.startsWith(letter);
        m_rest = m_rest.sliced(isNext ? 1 : 0);
        return isNext;
    }

    qint64 days(bool isBeforeChrist = false)
    {
        const int year = number(4, 4);
        const int month = takeDateMark() ? number(1, 2) : 0;
        const QDate date(isBeforeChrist ? -year : year, month, takeDateMark() ? number(1, 2) : 0);
        require(date.isValid());
        return daysSince1970(date);
    }

    /// In microseconds.
    qint64 clock()
    {
        const int hours = number(1, 2);
        const bool hasMinutes = take(':');
        const int minutes = hasMinutes ? number(2, 2) : 0;
        const bool hasSeconds = take(':');
        const int seconds = hasSeconds ? number(2, 2) : 0;
        require(!m_isStrict || (hasMinutes && hours < 24 && minutes < 60 && seconds < 60));
        return hours * microsPerHour + minutes * microsPerMinute + seconds * microsPerSecond
               + (hasSeconds && take('.') ? fraction() : 0);
    }

    /// How far the zone is ahead of UTC, if one follows.
    std::optional<qint64> offset()
    {
        if (m_isStrict && (take('Z') || take("UTC")))
            return 0;
        const int sign = take('+') ? 1 : take('-') ? -1 : 0;
        if (sign == 0)
            return std::nullopt;
        if (!m_isStrict)
            return sign * clock();
        const int hours = number(2, 2);
        const int minutes = take(':') || isAtDigit() ? number(2, 2) : 0;
        return sign * (hours * microsPerHour + minutes * microsPerMinute);
    }

    std::optional<Value> timestampOn(qint64 days)
    {
        const qint64 micros = days * microsPerDay + clock();
        take(' ');
        const std::optional<qint64> ahead = offset();
        return finish(Type(ahead ? Kind::TimestampTz : Kind::Timestamp), micros - ahead.value_or(0));
    }

    std::optional<Value> finish(const Type &type, Int128 count) const
    {
        const bool isWhole = m_isValid && isAtEnd() && count == qint64(count);
        return isWhole ? std::optional(Value::fromCount(type, count)) : std::nullopt;
    }

private:
    bool isAtDigit() const { return !isAtEnd() && m_rest.front() >= '0' && m_rest.front() <= '9'; }
    bool takeDateMark() { return take('-') || (m_isStrict && take('/')); }

    int takeDigit() { return std::exchange(m_rest, m_rest.sliced(1)).front() - '0'; }

    int number(int fewestDigits, int mostDigits)
    {
        constexpr int digitsOfAnInt = 9;
        int value = 0;
        int digits = 0;
        for (; digits < (m_isStrict ? mostDigits : digitsOfAnInt) && isAtDigit(); ++digits)
            value = value * 10 + takeDigit();
        require(digits >= (m_isStrict ? fewestDigits : 1));
        return value;
    }

    qint64 fraction()
    {
        require(isAtDigit());
        qint64 micros = 0;
        for (qint64 unit = microsPerSecond / 10; isAtDigit(); unit /= 10) {
            const int digit = takeDigit();
            require(unit > 0 || digit == 0);
            micros += digit * unit;
        }
        return micros;
    }

    QByteArrayView m_rest;
    bool m_isStrict;
    bool m_isValid = true;
};

} // namespace

std::optional<Value> readIsoMoment(QByteArrayView text)
{
    MomentReader reader(text.trimmed(), MomentReader::Anyone);
    const qint64 days = reader.days();
    return reader.take('T') || reader.take(' ') ? reader.timestampOn(days)
                                                : reader.finish(Type(Kind::Date), days);
}

std::optional<Value> readIsoTime(QByteArrayView text)
{
    MomentReader reader(text.trimmed(), MomentReader::Anyone);
    const qint64 micros = reader.clock();
    return reader.finish(Type(Kind::Time), micros);
}

std::optional<Value> momentOn(QDate day, QByteArrayView clock)
{
    if (!day.isValid())
        return std::nullopt;
    if (clock.isEmpty())
        return Value::fromCount(Type(Kind::Date), daysSince1970(day));
    return MomentReader(clock.trimmed(), MomentReader::Anyone).timestampOn(daysSince1970(day));
}

std::optional<Value> readServerMoment(QByteArrayView text, const Type &type)
{
    const Kind kind = type.kind();
    if (text.endsWith("infinity")) {
        const qint64 infinity =
            kind == Kind::Date ? std::numeric_limits<qint32>::max() : std::numeric_limits<qint64>::max();
        return Value::fromCount(type, text.startsWith('-') ? -infinity : infinity);
    }
    const bool isBeforeChrist = text.endsWith(" BC");
    MomentReader reader(text.chopped(isBeforeChrist ? 3 : 0), MomentReader::Server);
    Int128 count = kind == Kind::Time ? 0 : reader.days(isBeforeChrist);
    if (kind != Kind::Date) {
        reader.take(' ');
        count = count * microsPerDay + reader.clock();
    }
    if (kind == Kind::TimestampTz) {
        const std::optional<qint64> ahead = reader.offset();
        reader.require(ahead.has_value());
        count -= ahead.value_or(0);
    }
    // MariaDB's TIME is also a duration, which may be negative or last for days.
    reader.require(kind != Kind::Time || count <= microsPerDay);
    return reader.finish(type, count);
}

} // namespace rowcall
