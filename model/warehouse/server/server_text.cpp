#include "model/warehouse/server/server_text.h"

#include "model/data/iso_moment.h"
#include "model/data/number.h"
#include "model/data/value_text.h"

#include <charconv>

namespace rowcall {
namespace {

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
        return readServerMoment(text, type);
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
