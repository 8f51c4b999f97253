#include "model/warehouse/spark/spark_values.h"

#include "model/data/json.h"
#include "model/data/value_text.h"
#include "model/data/wording.h"
#include "model/sql/names.h"

namespace rowcall {
namespace {

const Fields &plainSparkTypes()
{
    static const Fields types{{"boolean", Type(Kind::Boolean)},
                              {"byte", Type(Kind::Integer, 8)},
                              {"short", Type(Kind::Integer, 16)},
                              {"integer", Type(Kind::Integer, 32)},
                              {"long", Type(Kind::Integer, 64)},
                              {"float", Type(Kind::Real, 32)},
                              {"double", Type(Kind::Real, 64)},
                              {"binary", Type(Kind::Blob)},
                              {"date", Type(Kind::Date)},
                              {"timestamp", Type(Kind::TimestampTz)},
                              {"timestamp_ntz", Type(Kind::Timestamp)},
                              {"timestamp_ntz", Type(Kind::TimestampNs)}};
    return types;
}

Type typeFromSpark(const Value &description)
{
    if (description.kind() == Kind::Text) {
        const QString name = toText(description);
        if (name.startsWith("decimal("))
            return Type(Kind::Decimal, name.section('(', 1).section(',', 0, 0).toInt(),
                        name.chopped(1).section(',', 1).toInt());
        return plainSparkTypes().value(indexOf(plainSparkTypes(), name), {{}, Type(Kind::Text)}).type;
    }
    const JsonObject nested(description);
    if (nested.text("type") == "array")
        return Type::list(typeFromSpark(nested.value("elementType")));
    if (nested.text("type") == "map")
        return Type::map(typeFromSpark(nested.value("keyType")), typeFromSpark(nested.value("valueType")));
    if (nested.text("type") != "struct")
        return Type(Kind::Text);
    Fields fields;
    for (const JsonObject &field : nested.objects("fields"))
        fields.append({uniqueName(field.text("name"), namesOf(fields)), typeFromSpark(field.value("type"))});
    return Type(Kind::Struct, fields);
}

/// Every nested value is a list of its parts.
Value valueFromSpark(const Value &encoded, const Type &type)
{
    if (encoded.isNull())
        return Value::null(type);
    if (!type.isNested())
        return encoded.type() == type ? encoded : parseValue(toText(encoded), type);
    Values parts;
    for (const Value &part : encoded.parts())
        parts.push_back(valueFromSpark(part, type.part(qsizetype(parts.size()))));
    return Value::fromParts(type, std::move(parts));
}

QString sparkNameOf(const Type &type)
{
    if (const auto plain = std::ranges::find(plainSparkTypes(), type, &Field::type);
        plain != plainSparkTypes().end())
        return plain->name;
    if (type.isExactNumber())
        return type.kind() == Kind::Decimal ? type.sqlName() : type.width() < 64 ? "long" : "decimal(38,0)";
    if (type.kind() == Kind::List || type.kind() == Kind::Map)
        return "array<" + sparkNameOf(type.part(0)) + '>';
    QStringList members;
    for (const Field &field : type.fields())
        members << NameStyle{'`'}.quoted({field.name}) + ':' + sparkNameOf(field.type);
    return type.kind() == Kind::Struct ? "struct<" + members.join(',') + '>' : "string";
}

} // namespace

RowSet tableFromSpark(const JsonObject &table)
{
    const Type rowType = typeFromSpark(table.value("schema"));
    RowSet rows(rowType.fields());
    for (const Value encoded = table.value("rows"); const Value &row : encoded.parts())
        rows.append(valueFromSpark(row, rowType).parts());
    return rows;
}

SparkArgument toSparkArgument(const Value &value)
{
    const Type &type = value.type();
    const QString name = sparkNameOf(type);
    if (type.kind() == Kind::Null || (!value.isNull() && type == Type(Kind::Integer, 32)))
        return {"%1", value};
    if (value.isNull())
        return {name == "string" || !type.isNested() ? "CAST(%1 AS " + name + ')' : "%1", value};
    if (type.kind() == Kind::Blob)
        return {"unhex(%1)", Value::fromBytes(Type(Kind::Text), value.bytes().toHex())};
    const Value text = Value::text(toText(value));
    if (!type.isNested())
        return {name == "string" ? "%1" : "CAST(%1 AS " + name + ')', text};
    // from_json would read their text as Base64.
    if (type.contains(Kind::Blob))
        throw Error(
            Tr::tr("A list or struct that holds bytes cannot be passed to Spark. Pass them as hex text."));
    const QString parsed = "from_json(%1, '" + QString(name).replace('\\', "\\\\").replace('\'', "\\'")
                           + "', map('mode', 'FAILFAST'))";
    return {type.kind() == Kind::Map ? "map_from_entries(" + parsed + ')' : parsed, text};
}

} // namespace rowcall
