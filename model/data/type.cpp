#include "model/data/type.h"

#include <QStringList>

#include <algorithm>

namespace rowcall {
namespace {

QString integerName(int bits)
{
    switch (bits) {
    case 8:
        return "TINYINT";
    case 16:
        return "SMALLINT";
    case 32:
        return "INTEGER";
    case 64:
        return "BIGINT";
    default:
        return "HUGEINT";
    }
}

int signedBits(const Type &type)
{
    return type.kind() == Kind::Unsigned ? type.width() * 2 : type.width();
}

int wholeDigits(const Type &type)
{
    constexpr double digitsPerBit = 0.30103;
    return type.kind() == Kind::Decimal ? type.width() - type.scale() : int(type.width() * digitsPerBit) + 1;
}

std::optional<Type> commonExactType(const Type &first, const Type &second)
{
    if (first.kind() != Kind::Decimal && second.kind() != Kind::Decimal)
        return Type(Kind::Integer, std::max(signedBits(first), signedBits(second)));
    const int scale = std::max(first.scale(), second.scale());
    const int digits = std::max(wholeDigits(first), wholeDigits(second)) + scale;
    if (digits > Type::maxDigits)
        return std::nullopt;
    return Type(Kind::Decimal, digits, scale);
}

} // namespace

Type::Type(Kind kind, Fields fields)
    : m_kind(kind)
    , m_fields(std::make_shared<const Fields>(std::move(fields)))
{
}

Type Type::list(const Type &item)
{
    return Type(Kind::List, Fields{{"item", item}});
}

Type Type::map(const Type &key, const Type &value)
{
    return Type(Kind::Map, Fields{{"entry", Type(Kind::Struct, Fields{{"key", key}, {"value", value}})}});
}

Type Type::other(const QString &sqlName)
{
    return Type(Kind::Other, Fields{{sqlName, Type(Kind::Text)}});
}

const Fields &Type::fields() const
{
    static const Fields none;
    return m_fields ? *m_fields : none;
}

const Type &Type::part(qsizetype index) const
{
    return fields().at(m_kind == Kind::Struct ? index : 0).type;
}

bool Type::isExactNumber() const
{
    return m_kind == Kind::Integer || m_kind == Kind::Unsigned || m_kind == Kind::Decimal;
}

bool Type::contains(Kind kind) const
{
    return m_kind == kind
           || std::ranges::any_of(fields(), [kind](const Field &field) { return field.type.contains(kind); });
}

QString Type::sqlName() const
{
    switch (m_kind) {
    case Kind::Null:
        return "\"NULL\"";
    case Kind::Boolean:
        return "BOOLEAN";
    case Kind::Integer:
        return integerName(m_width);
    case Kind::Unsigned:
        return 'U' + integerName(m_width);
    case Kind::Decimal:
        return QString("DECIMAL(%1,%2)").arg(width()).arg(scale());
    case Kind::Real:
        return m_width == 32 ? "FLOAT" : "DOUBLE";
    case Kind::Text:
    case Kind::Mixed:
        return "VARCHAR";
    case Kind::Blob:
        return "BLOB";
    case Kind::Date:
        return "DATE";
    case Kind::Time:
        return "TIME";
    case Kind::Timestamp:
        return "TIMESTAMP";
    case Kind::TimestampTz:
        return "TIMESTAMPTZ";
    case Kind::TimestampNs:
        return "TIMESTAMP_NS";
    case Kind::List:
        return part(0).sqlName() + "[]";
    case Kind::Struct: {
        QStringList members;
        for (const Field &field : fields())
            members << '"' + QString(field.name).replace('"', "\"\"") + "\" " + field.type.sqlName();
        return "STRUCT(" + members.join(", ") + ')';
    }
    case Kind::Map:
        return "MAP(" + part(0).part(0).sqlName() + ", " + part(0).part(1).sqlName() + ')';
    case Kind::Other:
        return fields().first().name;
    }
    Q_UNREACHABLE();
}

QString Type::label() const
{
    switch (m_kind) {
    case Kind::Null:
    case Kind::Mixed:
        return {};
    case Kind::Text:
        return "text";
    case Kind::List:
        return "list";
    case Kind::Struct:
        return "struct";
    case Kind::Map:
        return "map";
    default:
        return sqlName().toLower();
    }
}

bool Type::operator==(const Type &other) const
{
    return m_kind == other.m_kind && m_width == other.m_width && m_scale == other.m_scale
           && (m_fields == other.m_fields || fields() == other.fields());
}

QStringList namesOf(const Fields &fields)
{
    QStringList names;
    for (const Field &field : fields)
        names << field.name;
    return names;
}

qsizetype indexOf(const Fields &fields, const QString &name)
{
    const auto found = std::ranges::find(fields, name, &Field::name);
    return found == fields.end() ? -1 : found - fields.begin();
}

std::optional<Type> commonType(const Type &first, const Type &second)
{
    if (first == second || second.kind() == Kind::Null)
        return first;
    if (first.kind() == Kind::Null)
        return second;
    if (first.isExactNumber() && second.isExactNumber())
        return commonExactType(first, second);
    if (first.kind() != second.kind())
        return std::nullopt;
    if (first.kind() == Kind::Real)
        return Type(Kind::Real, 64);
    if (!first.isNested() || namesOf(first.fields()) != namesOf(second.fields()))
        return std::nullopt;

    Fields fields = first.fields();
    for (qsizetype i = 0; i < fields.size(); ++i) {
        const std::optional<Type> common = commonType(fields[i].type, second.fields()[i].type);
        if (!common)
            return std::nullopt;
        fields[i].type = *common;
    }
    return Type(first.kind(), fields);
}

} // namespace rowcall
