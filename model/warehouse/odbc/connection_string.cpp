#include "model/warehouse/odbc/connection_string.h"

#include <QRegularExpression>

namespace rowcall {
namespace {

QString nameOfAttribute(const QString &attribute)
{
    return attribute.section('=', 0, 0).trimmed();
}

auto isAttributeCalled(const QString &name)
{
    return [name](const QString &attribute) {
        return nameOfAttribute(attribute).compare(name, Qt::CaseInsensitive) == 0;
    };
}

} // namespace

ConnectionString::ConnectionString(const QString &text)
{
    static const QRegularExpression attribute(R"([^;=]*=\s*\{(?:[^}]++|\}\})*+\}[^;]*|[^;]+)");
    for (const QRegularExpressionMatch &match : attribute.globalMatch(text))
        m_attributes << match.captured();
}

QStringList ConnectionString::names() const
{
    QStringList names;
    for (const QString &attribute : m_attributes)
        names << nameOfAttribute(attribute);
    return names;
}

bool ConnectionString::contains(const QString &name) const
{
    return !spelling(name).isEmpty();
}

QString ConnectionString::spelling(const QString &name) const
{
    const auto found = std::ranges::find_if(m_attributes, isAttributeCalled(name));
    return found == m_attributes.end() ? QString() : *found;
}

QString ConnectionString::value(const QString &name) const
{
    const QString written = spelling(name).section('=', 1).trimmed();
    const bool hasBraces = written.startsWith('{') && written.endsWith('}');
    return hasBraces ? written.sliced(1, written.size() - 2).replace("}}", "}") : written;
}

void ConnectionString::set(const QString &name, const QString &value)
{
    // Some drivers take braces for a part of the value, so they are left out where they can be.
    static const QRegularExpression special(R"([^\w./@:%~-])");
    remove(name);
    m_attributes << name + '='
                        + (value.contains(special) ? '{' + QString(value).replace('}', "}}") + '}' : value);
}

void ConnectionString::remove(const QString &name)
{
    m_attributes.removeIf(isAttributeCalled(name));
}

} // namespace rowcall
