#include "model/warehouse/server/server_text.h"

#include "model/data/number.h"
#include "model/data/temporal.h"
#include "model/data/value_text.h"

#include <QDate>

#include <charconv>

namespace rowcall {
namespace {

/// Reads the pieces of a date or time from left to right.
class MomentReader
{
public:
    explicit MomentReader(QByteArrayView text)
        : m_rest(text)
    {
    }

    std::optional<Value> read(const Type &type)
    {
        const bool isBeforeChrist = m_rest.endsWith(" BC");
        m_rest.chop(isBeforeChrist ? 3 : 0);
        Int128 count = type.kind() == Kind::Time ? 0 : days(isBeforeChrist);
        if (type.kind() != Kind::Date) {
            take(' ');
            count = count * microsPerDay + clock();
        }
        if (type.kind() == Kind::TimestampTz) {
            m_isValid &= !m_rest.isEmpty();
            count += take('-') ? clock() : take('+') ? -clock() : 0;
        }
        // MariaDB's TIME is also a duration, which may be negative or last for days.
        m_isValid &= type.kind() != Kind::Time || count <= microsPerDay;
        const bool isWhole = m_isValid && m_rest.isEmpty() && count == qint64(count);
        return isWhole ? std::optional(Value::fromCount(type, count)) : std::nullopt;
    }

private:
    bool take(char letter)
    {
        const bool isNext = m_rest.startsWith(letter);
        m_rest = m_rest.sliced(isNext ? 1 : 0);
        return isNext;
    }

    int number()
    {
        int value = 0;
        const auto [end, failure] = std::from_chars(m_rest.begin(), m_rest.end(), value);
        m_isValid &= failure == std::errc() && !m_rest.startsWith('-');
        m_rest = m_rest.sliced(end - m_rest.begin());
        return value;
    }

    qint64 days(bool isBeforeChrist)
    {
        const int year = number();
        const int month = take('-') ? number() : 0;
        const QDate date(isBeforeChrist ? -year : year, month, take('-') ? number() : 0);
        m_isValid &= date.isValid();
        return QDate(1970, 1, 1).daysTo(date);
    }

    /// In microseconds.
    qint64 clock()
    {
        qint64 seconds = number() * qint64(3600);
        seconds += take(':') ? number() * qint64(60) : 0;
        seconds += take(':') ? number() : 0;
        qint64 micros = seconds * 1'000'000;
        if (take('.')) {
            for (int unit = 100'000; !m_rest.isEmpty() && std::isdigit(quint8(m_rest.front())); unit /= 10) {
                m_isValid &= unit > 0 || m_rest.front() == '0';
                micros += qint64(m_rest.front() - '0') * unit;
                m_rest = m_rest.sliced(1);
            }
        }
        return micros;
    }

    QByteArrayView m_rest;
    bool m_isValid = true;
};

std::optional<Value> parseMoment(QByteArrayView text, const Type &type)
{
    if (!text.endsWith("infinity"))
        return MomentReader(text).read(type);
    const qint64 infinity =
        type.kind() == Kind::Date ? std::numeric_limits<qint32>::max() : std::numeric_limits<qint64>::max();
    return Value::fromCount(type, text.startsWith('-') ? -infinity : infinity);
}

std::optional<Value> parseTruth(QByteArrayView text)
{
    const auto spells = [text](const char *digit, QByteArrayView word) {
        return text == QByteArrayView(digit) || text == word.first(1)
               || text.compare(word, Qt::CaseInsensitive) == 0;
    };
    const bool isTrue = spells("1", "true");
    return isTrue || spells("0", "false") ? std::optional(Value::boolean(isTrue)) : std::nullopt;
}

/// PostgreSQL's "escape" format, in which a backslash is followed by another or by three octal digits.
QByteArray unescapedBytes(QByteArrayView text)
{
    QByteArray bytes("");
    while (!text.isEmpty()) {
        const bool isOctal = text.startsWith('\\') && !text.startsWith("\\\\") && text.size() >= 4;
        bytes += isOctal ? char(text.sliced(1, 3).toInt(nullptr, 8)) : text.front();
        text = text.sliced(isOctal ? 4 : text.startsWith("\\\\") ? 2 : 1);
    }
    return bytes;
}

template <typename Number>
std::optional<Number> wholeTextAs(QByteArrayView text)
{
    Number number{};
    const auto [end, failure] = std::from_chars(text.begin(), text.end(), number);
    return failure == std::errc() && end == text.end() ? std::optional(number) : std::nullopt;
}

} // namespace

std::optional<Value> parseServerText(QByteArrayView text, const Type &type)
{
    switch (type.kind()) {
    case Kind::Boolean:
        return parseTruth(text);
    case Kind::Integer:
    case Kind::Decimal: {
        const std::optional<Value> number = parseExactNumber(text);
        return number ? fitNumber(*number, type) : std::nullopt;
    }
    case Kind::Mixed:
        return parseExactNumber(text).value_or(Value::text(QString::fromUtf8(text)));
    case Kind::Real: {
        const std::optional<double> number =
            type.width() == 32 ? std::optional<double>(wholeTextAs<float>(text)) : wholeTextAs<double>(text);
        return number ? std::optional(Value::real(*number, type.width())) : std::nullopt;
    }
    case Kind::Blob:
        return Value::fromBytes(type, text.startsWith("\\x")
                                          ? QByteArray::fromHex(text.sliced(2).toByteArray())
                                          : unescapedBytes(text));
    case Kind::Date:
    case Kind::Time:
    case Kind::Timestamp:
    case Kind::TimestampTz:
        return parseMoment(text, type);
    default:
        return Value::fromBytes(type, text.toByteArray());
    }
}

QByteArray toServerText(const Value &value)
{
    QByteArray text = toUtf8Text(value);
    if (value.kind() == Kind::TimestampNs && !value.isNull() && value.count() % 1000 != 0)
        throw Error(Tr::tr("%1 has nanoseconds, which the server would round.").arg(QString::fromUtf8(text)));
    return value.type().isTimestamp() ? text.replace('T', ' ').replace('Z', "+00") : text;
}

} // namespace rowcall
