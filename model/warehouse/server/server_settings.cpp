#include "model/warehouse/server/server_settings.h"

#include "model/data/value_text.h"
#include "model/warehouse/odbc/odbc_connection.h"
#include "model/warehouse/postgres/postgres_connection.h"
#include "model/warehouse/spark/spark_connection.h"

#include <QRegularExpression>

namespace rowcall {

const QList<ServerKind> &ServerKind::all()
{
    static const QList<ServerKind> kinds{postgresKind(), odbcKind(), sparkKind()};
    return kinds;
}

const ServerKind *ServerSettings::knownKind() const
{
    const auto found = std::ranges::find(ServerKind::all(), text("type"), &ServerKind::type);
    return found == ServerKind::all().end() ? nullptr : &*found;
}

const ServerKind &ServerSettings::kind() const
{
    if (const ServerKind *known = knownKind())
        return *known;
    QStringList types;
    for (const ServerKind &kind : ServerKind::all())
        types << kind.type;
    throw Error(
        Tr::tr("Its \"type\" is “%1”, but has to be one of: %2.").arg(text("type"), types.join(", ")));
}

QString ServerSettings::text(const QString &key) const
{
    return toCellText(json.value(key)).value_or(QString()).trimmed();
}

void ServerSettings::check() const
{
    for (const ServerKind::Setting &setting : kind().settings) {
        const QString value = text(setting.key);
        if (value.isEmpty() && setting.isRequired)
            throw Error(Tr::tr("%1 (\"%2\") is missing.").arg(setting.label, setting.key));
        if (!value.isEmpty() && !setting.choices.isEmpty() && !setting.choices.contains(value))
            throw Error(Tr::tr("\"%1\" has to be one of: %2.").arg(setting.key, setting.choices.join(", ")));
    }
    if (const qint64 port = text("port").toLongLong(); !text("port").isEmpty() && (port < 1 || port > 65535))
        throw Error(Tr::tr("The port has to be a number from 1 to 65535."));
    static const QRegularExpression variableName(R"(\A([A-Za-z_]\w*)?\z)");
    if (!variableName.match(text(variableKey)).hasMatch())
        throw Error(
            Tr::tr("\"%1\" takes the name of an environment variable, not its value.").arg(variableKey));
}

QString ServerSettings::takeInlineSecret()
{
    if (kind().inlineSecret.isEmpty())
        return {};
    const QRegularExpression pattern(kind().inlineSecret, QRegularExpression::CaseInsensitiveOption);
    QString secret;
    for (const ServerKind::Setting &setting : kind().settings) {
        if (const QRegularExpressionMatch match = pattern.match(text(setting.key)); match.hasMatch()) {
            secret = match.captured("secret");
            if (secret.startsWith('{') && secret.endsWith('}'))
                secret = secret.sliced(1, secret.size() - 2).replace("}}", "}");
            json.setText(setting.key, text(setting.key).remove(pattern));
        }
    }
    return secret;
}

void ServerSettings::refuseSecrets() const
{
    static const QRegularExpression secret(
        R"(://[^\s/:;]*:[^\s;]+@|(passw(or)?d|pwd|secret|token|api_?key|authorization)\s*=\s*)"
        R"((?!(\d|true|false|yes|no)\s*(;|$))[^\s;])",
        QRegularExpression::CaseInsensitiveOption);
    for (const ServerKind::Setting &setting : kind().settings) {
        if (text(setting.key).contains(secret))
            throw Error(Tr::tr("%1 seems to hold a secret, which would be saved in the workspace. Enter it "
                               "under %2, or keep it in the driver's own settings.")
                            .arg(setting.label, kind().secretLabel));
    }
}

QString ServerSettings::address() const
{
    ServerSettings open = *this;
    open.takeInlineSecret();
    QStringList parts{kind().type};
    for (const ServerKind::Setting &setting : kind().settings) {
        if (!open.text(setting.key).isEmpty())
            parts << setting.key + '=' + open.text(setting.key);
    }
    return parts.join(' ');
}

QString ServerSettings::summary() const
{
    return knownKind() ? kind().label + " · " + address().section(' ', 1) : text("type");
}

} // namespace rowcall
