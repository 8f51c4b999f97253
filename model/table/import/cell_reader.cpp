#include "model/table/import/cell_reader.h"

#include "model/data/number.h"
#include "model/data/temporal.h"

#include <charconv>

namespace rowcall {

namespace {

std::optional<Int128> wholeNumberSpelled(QByteArrayView text)
{
    const std::optional<Value> number = parseExactNumber(text);
    const std::optional<Value> whole = number ? fitNumber(*number, Type(Kind::Integer, 128)) : std::nullopt;
    return whole ? std::optional(whole->count()) : std::nullopt;
}

/// The whole number that the fewest digits which identify `real` spell.
std::optional<Int128> shortestWholeNumber(const Value &real)
{
    std::array<char, 32> buffer{};
    constexpr auto format = std::chars_format::scientific;
    const char *end = real.type().width() == 32
                          ? std::to_chars(buffer.begin(), buffer.end(), float(real.real()), format).ptr
                          : std::to_chars(buffer.begin(), buffer.end(), real.real(), format).ptr;
    return wholeNumberSpelled(QByteArrayView(buffer.data(), end - buffer.data()));
}

Value readNumberCell(QByteArrayView text, const Type &type, const Conventions &conventions)
{
    const char mark = conventions.decimalMark == 0 ? '.' : conventions.decimalMark;
    QByteArray buffer;
    QByteArrayView digits = text;
    const QByteArrayView currency = takeCurrency(digits, buffer);
    const bool isInItsCurrency = currency.isEmpty() || currency == QByteArrayView(conventions.currency);
    if (!isInItsCurrency || !scanNumber(digits, mark)) {
        // Infinity is a number too, but 1.5 is none where the decimal mark is a comma.
        if (mark == ',')
            throw misfitError(QString::fromUtf8(text),
                              type.kind() == Kind::Mixed ? Type(Kind::Decimal) : type);
        return parseUnrounded(QString::fromUtf8(text), type);
    }
    const QByteArray plain = plainNumberText(digits, mark);
    if (type.kind() == Kind::Real)
        return parseUnrounded(QString::fromLatin1(plain), type);
    std::optional<Value> number = parseExactNumber(plain);
    if (number && type.kind() != Kind::Mixed)
        number = fitNumber(*number, type);
    if (!number)
        throw misfitError(QString::fromUtf8(text), type);
    return *number;
}

} // namespace

Value readCell(const RawCell &cell, const Type &type, const Conventions &conventions)
{
    if (type.kind() == Kind::Text)
        return cell.isNull()
                   ? Value()
                   : Value::fromBytes(type, QByteArray::fromRawData(cell.text.data(), cell.text.size()));
    const QByteArrayView text = cell.text.trimmed();
    if (text.isEmpty())
        return {};
    if (isNullWord(text) && hasNullWords(type)) {
        const bool isNotANumber = type.kind() == Kind::Real && text.compare("nan", Qt::CaseInsensitive) == 0;
        return isNotANumber ? Value::real(qQNaN(), type.width()) : Value();
    }
    if (holdsNumbers(type))
        return readNumberCell(text, type, conventions);
    if (const std::optional<DateSpelling> date = type.isDateOrTimestamp() ? scanDate(text) : std::nullopt) {
        const std::optional<Value> moment = date->moment(conventions.dateOrder, conventions.century);
        if (std::optional<Value> fitted = moment ? fitTemporal(*moment, type.kind()) : std::nullopt)
            return *fitted;
    }
    return parseValue(QString::fromUtf8(text), type);
}

Value parseUnrounded(const QString &text, const Type &type)
{
    if (type.kind() == Kind::Mixed) {
        if (const std::optional<Value> number = parseExactNumber(text.toUtf8()))
            return *number;
        throw misfitError(text, Type(Kind::Decimal));
    }
    Value value = parseValue(text, type);
    if (type.kind() != Kind::Real || text.size() <= wholeDigitsOf(type)
        || text.contains('e', Qt::CaseInsensitive))
        return value;
    const std::optional<Int128> whole = wholeNumberSpelled(text.toUtf8());
    if (!whole || whole == wholeNumberSpelled(QByteArray::number(value.real(), 'f', 0)))
        return value;
    // Programs print a large float as its first digits and zeros, such as 123456790000.0.
    if (text.contains('.') && whole == shortestWholeNumber(value))
        return value;
    throw misfitError(text, type);
}

} // namespace rowcall
