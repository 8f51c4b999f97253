#include "model/data/value_text.h"

#include "model/data/error.h"
#include "model/data/json.h"
#include "model/data/number.h"
#include "model/data/temporal.h"
#include "model/data/wording.h"

#include <QStringDecoder>

namespace rowcall {
namespace {

QByteArray blobText(const QByteArray &bytes)
{
    QByteArray text;
    for (const char byte : bytes) {
        const bool printable = byte >= ' ' && byte <= '~' && byte != '\\';
        text += printable ? QByteArray(1, byte) : "\\x" + QByteArray(1, byte).toHex().toUpper();
    }
    return text;
}

std::optional<Value> parseBlob(const QString &text)
{
    QByteArray escaped = text.toUtf8().replace('%', "%25").replace("\\x", "%");
    const Value blob = Value::fromBytes(Type(Kind::Blob), QByteArray::fromPercentEncoding(escaped));
    const bool readsBack = blobText(blob.bytes()).compare(text.toUtf8(), Qt::CaseInsensitive) == 0;
    return readsBack ? std::optional(blob) : std::nullopt;
}

std::optional<Value> parseBoolean(const QString &text)
{
    const QString word = text.trimmed().toLower();
    if (word == "true" || word == "yes" || word == "1")
        return Value::boolean(true);
    if (word == "false" || word == "no" || word == "0")
        return Value::boolean(false);
    return std::nullopt;
}

std::optional<Value> parseReal(const QString &text, int bits)
{
    bool valid = false;
    const QString number = QString(text).replace("Infinity", "inf", Qt::CaseInsensitive);
    const double value = bits == 32 ? double(number.toFloat(&valid)) : number.toDouble(&valid);
    return valid ? std::optional(Value::real(value, bits)) : std::nullopt;
}

std::optional<Value> tryParse(const QString &text, const Type &type);

/// A value read from JSON, as a part of a nested `type`.
std::optional<Value> fitJson(const Value &json, const Type &type)
{
    if (json.isNull())
        return Value::null(type);
    if (!type.isNested())
        return tryParse(toText(json), type);
    const bool isStruct = type.kind() == Kind::Struct;
    if (json.kind() != (isStruct ? Kind::Struct : Kind::List)
        || (isStruct && namesOf(json.type().fields()) != namesOf(type.fields())))
        return std::nullopt;
    Values parts;
    for (const Value &part : json.parts()) {
        std::optional<Value> fitted = fitJson(part, type.part(qsizetype(parts.size())));
        if (!fitted)
            return std::nullopt;
        parts.push_back(std::move(*fitted));
    }
    return Value::fromParts(type, std::move(parts));
}

std::optional<Value> tryParse(const QString &text, const Type &type)
{
    switch (type.kind()) {
    case Kind::Boolean:
        return parseBoolean(text);
    case Kind::Integer:
    case Kind::Unsigned:
    case Kind::Decimal: {
        const std::optional<Value> number = parseExactNumber(text.toUtf8());
        return number ? fitNumber(*number, type) : std::nullopt;
    }
    case Kind::Real:
        return parseReal(text, type.width());
    case Kind::Blob:
        return parseBlob(text);
    case Kind::Time:
        return parseTime(text);
    case Kind::Date:
    case Kind::Timestamp:
    case Kind::TimestampTz:
    case Kind::TimestampNs: {
        const std::optional<Value> moment = parseDateOrTimestamp(text);
        return moment ? fitTemporal(*moment, type.kind()) : std::nullopt;
    }
    case Kind::List:
    case Kind::Struct:
    case Kind::Map:
        return fitJson(parseJson(text.toUtf8()), type);
    case Kind::Other:
        return Value::fromBytes(type, text.toUtf8());
    case Kind::Null:
    case Kind::Text:
    case Kind::Mixed:
        return Value::text(text);
    }
    Q_UNREACHABLE();
}

QString exampleOf(const Type &type)
{
    switch (type.kind()) {
    case Kind::Boolean:
        return "true";
    case Kind::Date:
        return "2027-01-31";
    case Kind::Time:
        return "14:30:00";
    case Kind::Timestamp:
    case Kind::TimestampTz:
    case Kind::TimestampNs:
        return "2027-01-31 14:30:00";
    default:
        return {};
    }
}

} // namespace

QByteArray toUtf8Text(const Value &value)
{
    if (value.isNull())
        return "NULL";
    switch (value.kind()) {
    case Kind::Boolean:
        return value.count() != 0 ? "true" : "false";
    case Kind::Integer:
    case Kind::Unsigned:
    case Kind::Decimal:
        return exactNumberText(value.count(), value.type().scale());
    case Kind::Real:
        return realText(value.real(), value.type().width());
    case Kind::Blob:
        return blobText(value.bytes());
    case Kind::Text:
    case Kind::Other:
        return value.bytes();
    case Kind::List:
    case Kind::Struct:
    case Kind::Map:
        return toJson(value);
    default:
        return temporalText(value);
    }
}

QString toText(const Value &value)
{
    // QString::fromUtf8 would drop a byte order mark that is part of the value.
    return QStringDecoder(QStringDecoder::Utf8, QStringDecoder::Flag::ConvertInitialBom)(toUtf8Text(value));
}

Value parseValue(const QString &text, const Type &type)
{
    if (std::optional<Value> value = tryParse(text, type))
        return std::move(*value);
    throw misfitError(text, type);
}

Error misfitError(const QString &text, const Type &type)
{
    QString message =
        Tr::tr("“%1” does not fit the type %2.").arg(abridged(text, 60), type.sqlName().toLower());
    if (const QString example = exampleOf(type); !example.isEmpty())
        message += ' ' + Tr::tr("Write it like %1.").arg(example);
    return Error(message);
}

CellText toCellText(const Value &value)
{
    return value.isNull() ? CellText() : toText(value);
}

TextRow toTextRow(const Values &values)
{
    TextRow row;
    for (const Value &value : values)
        row << toCellText(value);
    return row;
}

Value toTextList(const TextRow &row)
{
    Values items;
    for (const CellText &cell : row)
        items.push_back(cell ? Value::text(*cell) : Value());
    return Value::list(std::move(items));
}

TextRow fromTextList(const Value &list)
{
    return list.kind() == Kind::List ? toTextRow(list.parts()) : TextRow();
}

Type typeForBoth(const Type &first, const Type &second)
{
    return commonType(first, second).value_or(Type(Kind::Text));
}

Value converted(const Value &value, const Type &type)
{
    if (value.isNull() || value.type() == type || type.kind() == Kind::Mixed)
        return value;
    return type.kind() == Kind::Text ? Value::text(toText(value)) : value.widened(type);
}

} // namespace rowcall
