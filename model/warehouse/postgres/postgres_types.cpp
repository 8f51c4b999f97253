#include "model/warehouse/postgres/postgres_types.h"

#include "model/data/value_text.h"
#include "model/warehouse/server/server_text.h"

namespace rowcall {
namespace {

constexpr unsigned numericOid = 1700;

struct BuiltInType
{
    const char *name;
    unsigned oid;
    unsigned arrayOid;
    Type type;
};

const QList<BuiltInType> &builtInTypes()
{
    static const QList<BuiltInType> types{{"boolean", 16, 1000, Type(Kind::Boolean)},
                                          {"bytea", 17, 1001, Type(Kind::Blob)},
                                          {"smallint", 21, 1005, Type(Kind::Integer, 16)},
                                          {"integer", 23, 1007, Type(Kind::Integer, 32)},
                                          {"bigint", 20, 1016, Type(Kind::Integer, 64)},
                                          {"numeric", numericOid, 1231, Type(Kind::Mixed)},
                                          {"real", 700, 1021, Type(Kind::Real, 32)},
                                          {"double precision", 701, 1022, Type(Kind::Real, 64)},
                                          {"text", 25, 1009, Type(Kind::Text)},
                                          {"varchar", 1043, 1015, Type(Kind::Text)},
                                          {"bpchar", 1042, 1014, Type(Kind::Text)},
                                          {"name", 19, 1003, Type(Kind::Text)},
                                          {"date", 1082, 1182, Type(Kind::Date)},
                                          {"time", 1083, 1183, Type(Kind::Time)},
                                          {"timestamp", 1114, 1115, Type(Kind::Timestamp)},
                                          {"timestamptz", 1184, 1185, Type(Kind::TimestampTz)},
                                          {"uuid", 2950, 2951, Type::other("UUID")},
                                          {"jsonb", 3802, 3807, Type::other("JSON")},
                                          {"json", 114, 199, Type::other("JSON")}};
    return types;
}

const BuiltInType *builtInFor(const Type &type)
{
    const int bits = type.kind() == Kind::Unsigned ? 2 * type.width() : type.width();
    Type wanted = type.kind() == Kind::TimestampNs ? Type(Kind::Timestamp) : type;
    if (type.isExactNumber())
        wanted = type.kind() == Kind::Decimal || bits > 64 ? Type(Kind::Mixed)
                                                           : Type(Kind::Integer, std::max(bits, 32));
    const auto found = std::ranges::find(builtInTypes(), wanted, &BuiltInType::type);
    return found == builtInTypes().end() || type.kind() == Kind::Mixed ? nullptr : &*found;
}

bool isPostgresArray(const Type &type)
{
    return type.kind() == Kind::List && !type.part(0).isNested() && type.part(0).kind() != Kind::Mixed;
}

/// Only an array of one dimension that starts at 1.
std::optional<Value> parseArray(QByteArrayView text, const Type &type)
{
    if (!text.startsWith('{') || text.startsWith("{{"))
        return std::nullopt;
    Values items;
    for (qsizetype at = 1; at < text.size() - 1; ++at) {
        const bool isQuoted = text[at] == '"';
        QByteArray item("");
        for (at += isQuoted ? 1 : 0; at < text.size() - 1 && text[at] != (isQuoted ? '"' : ','); ++at)
            item += text[text[at] == '\\' ? ++at : at];
        at += isQuoted ? 1 : 0;
        const std::optional<Value> value =
            !isQuoted && item == "NULL" ? Value::null(type.part(0)) : parseServerText(item, type.part(0));
        if (!value)
            return std::nullopt;
        items.push_back(*value);
    }
    return Value::fromParts(type, std::move(items));
}

} // namespace

PostgresType postgresTypeOf(const Type &type)
{
    if (isPostgresArray(type)) {
        const BuiltInType *item =
            builtInFor(type.part(0).kind() == Kind::Null ? Type(Kind::Text) : type.part(0));
        return item ? PostgresType{item->arrayOid, QString(item->name) + "[]"} : PostgresType();
    }
    // Text is left open, so that it can be a date, an enum or a UUID where one is wanted.
    const BuiltInType *builtIn =
        type.kind() == Kind::Text || type.kind() == Kind::Other ? nullptr : builtInFor(type);
    return builtIn ? PostgresType{builtIn->oid, builtIn->name} : PostgresType();
}

QByteArray toPostgresText(const Value &value)
{
    if (value.kind() == Kind::Blob)
        return "\\x" + value.bytes().toHex();
    if (isPostgresArray(value.type())) {
        QByteArrayList items;
        for (const Value &item : value.parts())
            items << (item.isNull()
                          ? QByteArray("NULL")
                          : '"' + toPostgresText(item).replace('\\', "\\\\").replace('"', "\\\"") + '"');
        return '{' + items.join(',') + '}';
    }
    QByteArray text = toServerText(value);
    if (text.contains('\0'))
        throw Error(Tr::tr("A value holds a NUL character, which PostgreSQL's text cannot."));
    return text;
}

Error encodingWasChanged()
{
    return Error(Tr::tr("client_encoding has to stay UTF8, in which Rowcall sends and reads all text."));
}

Type typeOfPostgresColumn(unsigned oid, int modifier)
{
    for (const BuiltInType &builtIn : builtInTypes()) {
        if (oid != builtIn.oid && oid != builtIn.arrayOid)
            continue;
        // The modifier of numeric(digits, scale) is 4 more than both packed into its halves.
        const int digits = (modifier - 4) >> 16;
        const int scale = (modifier - 4) & 0xffff;
        const bool isDecimal =
            builtIn.oid == numericOid && digits > 0 && digits <= Type::maxDigits && scale <= digits;
        const Type type = isDecimal ? Type(Kind::Decimal, digits, scale) : builtIn.type;
        return oid == builtIn.oid ? type : Type::list(type);
    }
    return Type(Kind::Text);
}

std::optional<Value> parsePostgresText(QByteArrayView text, const Type &type)
{
    return type.kind() == Kind::List ? parseArray(text, type) : parseServerText(text, type);
}

} // namespace rowcall
