#pragma once

#include "model/data/type.h"

#include <QByteArray>

#include <variant>
#include <vector>

namespace rowcall {

__extension__ using Int128 = __int128;
__extension__ using UInt128 = unsigned __int128;

class Value;
using Values = std::vector<Value>;
using NamedValues = std::vector<std::pair<QString, Value>>;

/// One exact value with its type. A NULL has a type too.
class Value
{
public:
    Value() = default;

    static Value null(Type type) { return {std::move(type), std::monostate()}; }
    static Value boolean(bool value) { return fromCount(Type(Kind::Boolean), value ? 1 : 0); }
    /// An INTEGER, BIGINT or HUGEINT: the narrowest that holds `value`, as for a literal in SQL.
    static Value integer(Int128 value);
    static Value real(double value, int bits = 64) { return {Type(Kind::Real, bits), value}; }
    static Value text(const QString &text) { return fromBytes(Type(Kind::Text), text.toUtf8()); }
    /// A list of the items' type, or of Mixed if they differ.
    static Value list(Values items);
    static Value record(NamedValues fields);

    /// Booleans, integers, decimals (without the point), dates (days since 1970) and times (microseconds).
    static Value fromCount(Type type, Int128 count) { return {std::move(type), count}; }
    /// Blobs, and the UTF-8 of Text and Other.
    static Value fromBytes(Type type, QByteArray bytes) { return {std::move(type), std::move(bytes)}; }
    static Value fromParts(Type type, Values parts);

    const Type &type() const { return m_type; }
    Kind kind() const { return m_type.kind(); }
    bool isNull() const { return std::holds_alternative<std::monostate>(m_content); }

    Int128 count() const { return std::get<Int128>(m_content); }
    double real() const { return std::get<double>(m_content); }
    const QByteArray &bytes() const { return std::get<QByteArray>(m_content); }
    const Values &parts() const { return *std::get<Parts>(m_content); }
    /// A struct's field, or nullptr.
    const Value *field(const QString &name) const;

    /// This value in a type that commonType() gave for its own.
    Value widened(const Type &type) const;

    bool operator==(const Value &other) const;

private:
    using Parts = std::shared_ptr<const Values>;
    using Content = std::variant<std::monostate, Int128, double, QByteArray, Parts>;

    Value(Type type, Content content)
        : m_type(std::move(type))
        , m_content(std::move(content))
    {
    }

    Type m_type;
    Content m_content;
};

/// The one type of all `values` that are not NULL, or Mixed.
Type sharedType(const Values &values);

/// The value called `name`, or nullptr.
const Value *findValue(const NamedValues &values, const QString &name);

} // namespace rowcall
