#include "model/warehouse/odbc/odbc_secrets.h"

#include <QRegularExpression>

namespace rowcall::odbc {
namespace {

constexpr auto passwordAttribute = "PWD";

QStringList listedAttributes(const ServerSettings &settings)
{
    static const QRegularExpression separator(R"(\s*[,;]\s*)");
    return settings.text(secretAttributesKey).split(separator, Qt::SkipEmptyParts);
}

QStringList filledAttributes(const ServerSettings &settings)
{
    const QStringList listed = listedAttributes(settings);
    return listed.isEmpty() ? QStringList{passwordAttribute} : listed;
}

/// Moves the attributes that `isSecret` picks out of the settings. Drivers take Password for PWD.
ConnectionString takeAttributes(ServerSettings &settings,
                                const std::function<bool(const QString &)> &isSecret)
{
    ConnectionString connection(settings.text(connectionKey));
    const bool listsPassword = listedAttributes(settings).contains("Password", Qt::CaseInsensitive);
    ConnectionString taken;
    for (const QString &written : connection.names()) {
        const bool isPassword = written.compare(passwordAttribute, Qt::CaseInsensitive) == 0
                                || (written.compare("Password", Qt::CaseInsensitive) == 0 && !listsPassword);
        const QString name = isPassword ? passwordAttribute : written;
        if (connection.contains(written)
            && (filledAttributes(settings).contains(name, Qt::CaseInsensitive)
                || isSecret(connection.spelling(written)))) {
            taken.set(name, connection.value(written));
            connection.remove(written);
            settings.json.setText(connectionKey, connection.text());
        }
    }
    return taken;
}

QString secretFor(const ServerSettings &settings, const ConnectionString &attributes)
{
    const QStringList names = filledAttributes(settings);
    return names.size() == 1 ? attributes.value(names.first()) : attributes.text();
}

} // namespace

QString secretLabel(const ServerSettings &settings)
{
    QStringList names = filledAttributes(settings);
    if (names.size() > 1)
        return names.join("=…;") + "=…";
    return names.first() == passwordAttribute ? Tr::tr("Password") : names.first();
}

QString takeInlineSecret(ServerSettings &settings)
{
    return secretFor(settings, takeAttributes(settings, [](const QString &) { return false; }));
}

QString gatherSecret(ServerSettings &settings, const QString &typed)
{
    const ConnectionString given = secretAttributes(settings, typed);
    ConnectionString attributes = takeAttributes(settings, looksLikeSecret);
    for (const QString &name : given.names())
        attributes.set(name, given.value(name));

    QStringList names = listedAttributes(settings);
    for (const QString &name : attributes.names()) {
        if (!names.contains(name, Qt::CaseInsensitive))
            names << name;
    }
    if (!names.isEmpty() && names != QStringList{passwordAttribute})
        settings.json.setText(secretAttributesKey, names.join(", "));
    return secretFor(settings, attributes);
}

ConnectionString secretAttributes(const ServerSettings &settings, const QString &secret)
{
    ConnectionString attributes;
    if (secret.isEmpty())
        return attributes;
    const QStringList names = filledAttributes(settings);
    const ConnectionString given(secret);
    for (const QString &name : names) {
        if (names.size() > 1 && !given.contains(name))
            throw ServerError(
                Tr::tr("The secret has no value for %1. Give it as %2.").arg(name, secretLabel(settings)),
                ServerError::accessDenied);
        attributes.set(name, names.size() == 1 ? secret : given.value(name));
    }
    return attributes;
}

} // namespace rowcall::odbc
