#include "model/warehouse/odbc/odbc_kind.h"

#include "model/warehouse/odbc/mysql_odbc_connection.h"
#include "model/warehouse/odbc/odbc_secrets.h"
#include "model/warehouse/odbc/postgres_odbc_connection.h"
#include "model/warehouse/odbc/sqlite_odbc_connection.h"
#include "model/warehouse/server/threaded_connection.h"

#include <QRegularExpression>

namespace rowcall {
namespace {

constexpr auto dialectKey = "dialect";

struct OdbcDialect
{
    QString name;
    Dialect dialect;
    /// Finds its databases and drivers by their names.
    QRegularExpression product;
};

const QList<OdbcDialect> &odbcDialects()
{
    static const QList<OdbcDialect> dialects{
        {"standard", Dialect::Standard, QRegularExpression("(?i)postgres|psqlodbc")},
        {"mysql", Dialect::MySql, QRegularExpression("(?i)mariadb|mysql|m[ay]odbc")},
        {"sqlite", Dialect::Sqlite, QRegularExpression("(?i)sqlite")},
        {"tsql", Dialect::TransactSql, QRegularExpression("(?i)sql server|msodbcsql|freetds|tdsodbc")}};
    return dialects;
}

const OdbcDialect *dialectOfProduct(const QString &name)
{
    const auto found = std::ranges::find_if(
        odbcDialects(), [&name](const OdbcDialect &known) { return name.contains(known.product); });
    return found == odbcDialects().end() ? nullptr : &*found;
}

/// Scripts are split before any server is contacted, so the driver's name has to tell.
Dialect odbcDialectOf(const ServerSettings &settings)
{
    const auto chosen = std::ranges::find(odbcDialects(), settings.text(dialectKey), &OdbcDialect::name);
    if (chosen != odbcDialects().end())
        return chosen->dialect;
    const ConnectionString connection(settings.text(odbc::connectionKey));
    const OdbcDialect *known =
        dialectOfProduct(connection.contains("Driver") ? connection.value("Driver").section('/', -1)
                                                       : driverOfDataSource(connection.value("DSN")));
    return known ? known->dialect : Dialect::Unknown;
}

std::unique_ptr<OdbcLink> openLink(const ServerSettings &settings, const QString &secret)
{
    ConnectionString connection(settings.text(odbc::connectionKey));
    const ConnectionString secrets = odbc::secretAttributes(settings, secret);
    for (const QString &name : secrets.names())
        connection.set(name, secrets.value(name));
    if (settings.dialect() == Dialect::Sqlite)
        spellDatabaseAsUri(connection);
    try {
        return std::make_unique<OdbcLink>(connection);
    } catch (const ServerError &error) {
        // A driver may quote any part of what it was given.
        QString message = error.message();
        for (const QString &name : secrets.names()) {
            if (!secrets.value(name).isEmpty())
                message.replace(secrets.value(name), "•••");
        }
        throw ServerError(message, error.state());
    }
}

/// What a warehouse's first connection to PostgreSQL finds out for the later ones.
using KnownPooling = std::shared_ptr<std::atomic<std::optional<bool>>>;

std::unique_ptr<ServerConnection> connectThroughOdbc(const KnownPooling &isPooled,
                                                     const ServerSettings &settings, const QString &secret,
                                                     const std::stop_token &stop)
{
    std::unique_ptr<OdbcLink> link = openLink(settings, secret);
    const QString database = link->infoText(SQL_DBMS_NAME);
    const OdbcDialect *known = dialectOfProduct(database);
    if (known && known->dialect != settings.dialect())
        throw Error(
            Tr::tr("It is %1, whose SQL has rules of its own. Set its SQL dialect (\"dialect\") to %2.")
                .arg(database, known->name));
    switch (known ? known->dialect : Dialect::Unknown) {
    case Dialect::Standard:
        if (!isPooled->load().has_value())
            *isPooled = leadsToPooler(*link, [&] { return openLink(settings, secret); }, stop);
        return std::make_unique<PostgresOdbcConnection>(std::move(link), settings.timeZone,
                                                        isPooled->load() == true, stop);
    case Dialect::MySql:
        return std::make_unique<MySqlOdbcConnection>(std::move(link), settings.timeZone, stop);
    case Dialect::Sqlite:
        return std::make_unique<SqliteOdbcConnection>(std::move(link), settings.timeZone);
    default:
        return std::make_unique<OdbcConnection>(std::move(link));
    }
}

} // namespace

ServerKind odbcKind()
{
    QStringList dialects{"auto"};
    for (const OdbcDialect &known : odbcDialects())
        dialects << known.name;
    return {.type = "odbc",
            .label = "ODBC",
            .settings = {{.key = odbc::connectionKey,
                          .label = Tr::tr("Connection string"),
                          .example = "DSN=sales;UID=analyst",
                          .isWide = true},
                         {odbc::secretAttributesKey, Tr::tr("Secret attributes"), "PWD", false},
                         {dialectKey, Tr::tr("SQL dialect"), {}, false, dialects}},
            .secretLabel = Tr::tr("Password"),
            .secretLabelOf = odbc::secretLabel,
            .takeInlineSecret = odbc::takeInlineSecret,
            .gatherSecret = odbc::gatherSecret,
            .dialectOf = odbcDialectOf,
            .makeConnector = []() -> ServerKind::Connector {
                return
                    [isPooled = std::make_shared<KnownPooling::element_type>()](
                        const ServerSettings &settings, const QString &secret, const std::stop_token &stop) {
                        return connectOnOwnThread(
                            std::bind_front(connectThroughOdbc, isPooled, settings, secret, stop), stop);
                    };
            }};
}

} // namespace rowcall
