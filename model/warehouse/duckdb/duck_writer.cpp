#include "model/warehouse/duckdb/duck_writer.h"

#include "model/data/error.h"
#include "model/data/value_text.h"
#include "model/data/wording.h"
#include "model/sql/names.h"

namespace rowcall::duck {
namespace {

ValueHandle create(const Value &value);

/// A list from JSON, whose items each have their own type, with one type for all.
Value unified(const Value &value)
{
    if (value.isNull() || !value.type().contains(Kind::Mixed))
        return value;
    Values parts;
    for (const Value &part : value.parts())
        parts.push_back(unified(part));
    if (value.kind() == Kind::Struct) {
        Fields fields = value.type().fields();
        for (qsizetype i = 0; i < fields.size(); ++i)
            fields[i].type = parts[i].type();
        return Value::fromParts(Type(Kind::Struct, fields), std::move(parts));
    }

    std::optional<Type> common = Type();
    for (const Value &part : parts)
        common = common ? commonType(*common, part.type()) : std::nullopt;
    if (!common)
        throw Error(Tr::tr("The items of the list %1 have no common type.").arg(abridged(toText(value), 60)));
    for (Value &part : parts)
        part = part.widened(*common);
    return Value::fromParts(Type::list(*common), std::move(parts));
}

duckdb_hugeint toHugeint(Int128 count)
{
    return {quint64(count), qint64(count >> 64)};
}

duckdb_value createInteger(const Value &value)
{
    const Int128 count = value.count();
    const bool isSigned = value.kind() == Kind::Integer;
    switch (value.type().width()) {
    case 8:
        return isSigned ? duckdb_create_int8(qint8(count)) : duckdb_create_uint8(quint8(count));
    case 16:
        return isSigned ? duckdb_create_int16(qint16(count)) : duckdb_create_uint16(quint16(count));
    case 32:
        return isSigned ? duckdb_create_int32(qint32(count)) : duckdb_create_uint32(quint32(count));
    case 64:
        return isSigned ? duckdb_create_int64(qint64(count)) : duckdb_create_uint64(quint64(count));
    default:
        return duckdb_create_hugeint(toHugeint(count));
    }
}

template <typename Owner>
auto rawHandles(const std::vector<Owner> &owners)
{
    std::vector<decltype(owners[0].get())> raw;
    raw.reserve(owners.size() + 1); // DuckDB refuses a null array, even an empty one.
    for (const Owner &owner : owners)
        raw.push_back(owner.get());
    return raw;
}

LogicalType logicalType(const Type &type)
{
    switch (type.kind()) {
    case Kind::Null:
        return LogicalType(duckdb_create_logical_type(DUCKDB_TYPE_INTEGER));
    case Kind::List:
        return LogicalType(duckdb_create_list_type(logicalType(type.part(0)).get()));
    case Kind::Map:
        return LogicalType(duckdb_create_map_type(logicalType(type.part(0).part(0)).get(),
                                                  logicalType(type.part(0).part(1)).get()));
    case Kind::Struct: {
        std::vector<LogicalType> members;
        QByteArrayList names;
        std::vector<const char *> rawNames;
        for (const Field &field : type.fields()) {
            members.push_back(logicalType(field.type));
            names << field.name.toUtf8();
            rawNames.push_back(names.last().constData());
        }
        return LogicalType(
            duckdb_create_struct_type(rawHandles(members).data(), rawNames.data(), members.size()));
    }
    default:
        break;
    }
    // A sample value knows its type, which saves a second table of all plain types.
    const bool hasBytes =
        type.kind() == Kind::Text || type.kind() == Kind::Blob || type.kind() == Kind::Other;
    const ValueHandle sample = create(hasBytes                    ? Value::fromBytes(type, "")
                                      : type.kind() == Kind::Real ? Value::real(0, type.width())
                                                                  : Value::fromCount(type, 0));
    const duckdb_type id = duckdb_get_type_id(duckdb_get_value_type(sample.get()));
    return LogicalType(id == DUCKDB_TYPE_DECIMAL ? duckdb_create_decimal_type(type.width(), type.scale())
                                                 : duckdb_create_logical_type(id));
}

duckdb_value createNested(const Value &value)
{
    std::vector<ValueHandle> parts;
    std::vector<ValueHandle> mapped;
    for (const Value &part : value.parts()) {
        parts.push_back(create(value.kind() == Kind::Map ? part.parts()[0] : part));
        if (value.kind() == Kind::Map)
            mapped.push_back(create(part.parts()[1]));
    }
    if (value.kind() == Kind::List)
        return duckdb_create_list_value(logicalType(value.type().part(0)).get(), rawHandles(parts).data(),
                                        parts.size());
    const LogicalType type = logicalType(value.type());
    if (value.kind() == Kind::Struct)
        return duckdb_create_struct_value(type.get(), rawHandles(parts).data());
    return duckdb_create_map_value(type.get(), rawHandles(parts).data(), rawHandles(mapped).data(),
                                   parts.size());
}

duckdb_value createRaw(const Value &value)
{
    if (value.isNull())
        return duckdb_create_null_value();
    switch (value.kind()) {
    case Kind::Boolean:
        return duckdb_create_bool(value.count() != 0);
    case Kind::Integer:
    case Kind::Unsigned:
        return createInteger(value);
    case Kind::Decimal:
        return duckdb_create_decimal(
            {quint8(value.type().width()), quint8(value.type().scale()), toHugeint(value.count())});
    case Kind::Real:
        return value.type().width() == 32 ? duckdb_create_float(float(value.real()))
                                          : duckdb_create_double(value.real());
    case Kind::Blob:
        return duckdb_create_blob(reinterpret_cast<const quint8 *>(value.bytes().constData()),
                                  value.bytes().size());
    case Kind::Date:
        return duckdb_create_date({qint32(value.count())});
    case Kind::Time:
        return duckdb_create_time({qint64(value.count())});
    case Kind::Timestamp:
        return duckdb_create_timestamp({qint64(value.count())});
    case Kind::TimestampTz:
        return duckdb_create_timestamp_tz({qint64(value.count())});
    case Kind::TimestampNs:
        return duckdb_create_timestamp_ns({qint64(value.count())});
    case Kind::List:
    case Kind::Struct:
    case Kind::Map:
        return createNested(value);
    default:
        return duckdb_create_varchar_length(value.bytes().constData(), value.bytes().size());
    }
}

ValueHandle create(const Value &value)
{
    ValueHandle created(createRaw(value));
    if (!created.get())
        throw Error(Tr::tr("DuckDB has no type for the value %1.").arg(abridged(toText(value), 60)));
    return created;
}

} // namespace

Type carrierType(const Type &type)
{
    if (type.kind() == Kind::Other || type.kind() == Kind::Mixed)
        return Type(Kind::Text);
    if (type.kind() == Kind::Null)
        return Type(Kind::Integer, 32);
    if (!type.isNested())
        return type;
    Fields fields = type.fields();
    for (Field &field : fields)
        field.type = carrierType(field.type);
    return Type(type.kind(), fields);
}

LogicalType logicalTypeOf(const Type &type)
{
    return logicalType(type);
}

ValueHandle toDuckValue(const Value &value)
{
    return create(unified(value));
}

QString toSqlLiteral(const Value &value)
{
    if (value.kind() == Kind::Null)
        return "NULL";
    // DuckDB's C strings end at a NUL.
    if (value.kind() == Kind::Text && !value.isNull() && value.bytes().contains('\0'))
        return '(' + quoteString(toText(value)).replace(QChar::Null, "' || chr(0) || '") + ')';
    QString literal = QString::fromUtf8(takeString(duckdb_value_to_string(toDuckValue(value).get())));
    if (value.kind() == Kind::Text && !value.isNull())
        return literal;
    const Type type = unified(value).type();
    return "CAST(" + literal + " AS " + (type.contains(Kind::Null) ? carrierType(type) : type).sqlName()
           + ')';
}

} // namespace rowcall::duck
