#pragma once

#include "model/data/value.h"

namespace rowcall {

/// A JSON object that is read and changed by key, and keeps its other members and their order.
/// A getter gives the fallback for a missing or null member, and throws for one of the wrong type.
class JsonObject
{
public:
    JsonObject() = default;
    explicit JsonObject(const Value &value);

    bool isEmpty() const { return m_members.empty(); }
    bool contains(const QString &key) const { return findValue(m_members, key) != nullptr; }
    const NamedValues &members() const { return m_members; }

    QStringList keys() const;

    Value value(const QString &key) const;
    /// Numbers and booleans count as their text.
    QString text(const QString &key, const QString &fallback = {}) const;
    qint64 integer(const QString &key, qint64 fallback = 0) const;
    /// One text counts as a list of it.
    QStringList texts(const QString &key) const;
    bool boolean(const QString &key) const;
    JsonObject object(const QString &key) const;
    QList<JsonObject> objects(const QString &key) const;

    void set(const QString &key, Value value);
    void setText(const QString &key, const QString &text) { set(key, Value::text(text)); }
    /// Removes the member if there are no `texts`.
    void setTexts(const QString &key, const QStringList &texts);
    /// Leaves a member out while it has its default, unless it was there already.
    void setUnlessDefault(const QString &key, Value value, const Value &fallback);
    /// Removes the member if `object` is empty.
    void setObject(const QString &key, const JsonObject &object);
    void setObjects(const QString &key, const QList<JsonObject> &objects);
    void remove(const QString &key);

    Value toValue() const { return Value::record(m_members); }

    bool operator==(const JsonObject &) const = default;

private:
    NamedValues m_members;
};

} // namespace rowcall
