#include "model/data/value.h"

#include "model/data/number.h"

#include <cmath>

namespace rowcall {

Value Value::integer(Int128 value)
{
    const int bits = value == qint32(value) ? 32 : value == qint64(value) ? 64 : 128;
    return fromCount(Type(Kind::Integer, bits), value);
}

Value Value::list(Values items)
{
    Type type = Type::list(sharedType(items));
    return fromParts(std::move(type), std::move(items));
}

Value Value::record(NamedValues fields)
{
    Fields types;
    Values parts;
    for (auto &[name, value] : fields) {
        types.append({std::move(name), value.type()});
        parts.push_back(std::move(value));
    }
    return fromParts(Type(Kind::Struct, std::move(types)), std::move(parts));
}

Value Value::fromParts(Type type, Values parts)
{
    return {std::move(type), std::make_shared<const Values>(std::move(parts))};
}

const Value *Value::field(const QString &name) const
{
    const qsizetype index = kind() == Kind::Struct && !isNull() ? indexOf(m_type.fields(), name) : -1;
    return index < 0 ? nullptr : &parts()[index];
}

Value Value::widened(const Type &type) const
{
    if (isNull())
        return null(type);
    if (type.isExactNumber())
        return fromCount(type, count() * powerOfTen(type.scale() - m_type.scale()));
    if (!type.isNested())
        return {type, m_content};
    Values wider;
    for (const Value &part : parts())
        wider.push_back(part.widened(type.part(qsizetype(wider.size()))));
    return fromParts(type, std::move(wider));
}

bool Value::operator==(const Value &other) const
{
    if (m_type != other.m_type || isNull() != other.isNull())
        return false;
    if (isNull())
        return true;
    if (m_type.isNested())
        return parts() == other.parts();
    if (kind() == Kind::Real && std::isnan(real()))
        return std::isnan(other.real());
    return m_content == other.m_content;
}

Type sharedType(const Values &values)
{
    Type shared;
    for (const Value &value : values) {
        if (shared.kind() == Kind::Null)
            shared = value.type();
        else if (!value.isNull() && value.type() != shared)
            return Type(Kind::Mixed);
    }
    return shared;
}

const Value *findValue(const NamedValues &values, const QString &name)
{
    const auto found = std::ranges::find(values, name, &NamedValues::value_type::first);
    return found == values.end() ? nullptr : &found->second;
}

} // namespace rowcall
