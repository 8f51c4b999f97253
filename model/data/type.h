#pragma once

#include <QList>
#include <QString>

#include <memory>
#include <optional>

namespace rowcall {

/// The numbers are stored in the history: add at the end.
enum class Kind : quint8 {
    Null,
    Boolean,
    Integer,
    Unsigned,
    Decimal,
    Real,
    Text,
    Blob,
    Date,
    Time,
    Timestamp,
    TimestampTz,
    TimestampNs,
    List,
    Struct,
    Map,
    Other, ///< A type of the warehouse's own, such as UUID, carried as its text.
    Mixed, ///< JSON values of several types; each keeps its own.
};

struct Field;
using Fields = QList<Field>;

/// The type of a value or a column, independent of any warehouse. Cheap to copy.
class Type
{
public:
    static constexpr int maxDigits = 38;

    Type() = default;
    /// `width` is in bits for Integer, Unsigned and Real, and in digits for Decimal.
    explicit Type(Kind kind, int width = 0, int scale = 0)
        : m_kind(kind)
        , m_width(quint8(width))
        , m_scale(quint8(scale))
    {
    }
    /// A type with parts: the item of a List, the fields of a Struct, the entry of a Map.
    Type(Kind kind, Fields fields);

    static Type list(const Type &item);
    static Type map(const Type &key, const Type &value);
    static Type other(const QString &sqlName);

    Kind kind() const { return m_kind; }
    int width() const { return m_width; }
    int scale() const { return m_scale; }
    const Fields &fields() const;
    /// The type of a nested value's part at `index`. A Map's parts are structs of key and value.
    const Type &part(qsizetype index) const;

    bool isExactNumber() const;
    bool isNumber() const { return isExactNumber() || m_kind == Kind::Real; }
    bool isTimestamp() const
    {
        return m_kind == Kind::Timestamp || m_kind == Kind::TimestampTz || m_kind == Kind::TimestampNs;
    }
    bool isDateOrTimestamp() const { return m_kind == Kind::Date || isTimestamp(); }
    bool isNested() const { return m_kind == Kind::List || m_kind == Kind::Struct || m_kind == Kind::Map; }
    /// Whether this type or any part of it is of `kind`.
    bool contains(Kind kind) const;

    /// "DECIMAL(10,2)", as DuckDB spells it.
    QString sqlName() const;
    /// "integer", "text": the word that a column header shows.
    QString label() const;

    bool operator==(const Type &other) const;

private:
    Kind m_kind = Kind::Null;
    quint8 m_width = 0;
    quint8 m_scale = 0;
    std::shared_ptr<const Fields> m_fields;
};

struct Field
{
    QString name;
    Type type;

    bool operator==(const Field &) const = default;
};

QStringList namesOf(const Fields &fields);
/// The position of the field called `name`, or -1.
qsizetype indexOf(const Fields &fields, const QString &name);

/// The narrowest type that holds every value of both exactly, if there is one.
std::optional<Type> commonType(const Type &first, const Type &second);

} // namespace rowcall
