#pragma once

#include <QStringList>

namespace rowcall {

/// The attributes of an ODBC connection string, whose names are read in any letter case. Those that are left
/// alone keep their spelling.
class ConnectionString
{
public:
    ConnectionString() = default;
    explicit ConnectionString(const QString &text);

    QStringList names() const;
    bool contains(const QString &name) const;
    /// Without its braces. Empty if the attribute is missing.
    QString value(const QString &name) const;
    /// "name=value", as it is written.
    QString spelling(const QString &name) const;

    /// Any text can be a value.
    void set(const QString &name, const QString &value);
    void remove(const QString &name);

    QString text() const { return m_attributes.join(';'); }

private:
    QStringList m_attributes;
};

} // namespace rowcall
