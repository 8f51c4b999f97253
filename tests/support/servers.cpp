#include "tests/support/servers.h"

#include "model/data/files.h"

#include <QDir>
#include <QTest>

#include <csignal>

namespace rowcall::test {
namespace {

QString postgresProgram(const QString &name)
{
    const QFileInfoList versions =
        QDir("/usr/lib/postgresql").entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot);
    return versions.isEmpty() ? name : versions.last().filePath() + "/bin/" + name;
}

QString postgresOdbcConnection(int port)
{
    return QString(
               "Driver={PostgreSQL Unicode};Server=127.0.0.1;Port=%1;Database=postgres;UID=analyst;CommLog=0")
        .arg(port);
}

ServerSettings postgresSettings(const QString &id, int port)
{
    if (id == "odbc")
        return odbcSettings(id, postgresOdbcConnection(port), PostgresServer::passwordVariable);
    return settingsFrom(id, {{"type", Value::text("postgresql")},
                             {"host", Value::text("127.0.0.1")},
                             {"port", Value::integer(port)},
                             {"database", Value::text("postgres")},
                             {"user", Value::text("analyst")},
                             {ServerSettings::variableKey, Value::text(PostgresServer::passwordVariable)}});
}

QString askPostgres(int port, const QString &text)
{
    QProcessEnvironment environment;
    environment.insert("PGPASSWORD", PostgresServer::password);
    environment.insert("PGCLIENTENCODING", "UTF8");
    return outputOf(postgresProgram("psql"),
                    {"-XqAt", "-F,", "-R;", "-Pnull=NULL", "-h127.0.0.1", "-p" + QString::number(port),
                     "-Uanalyst", "-c", text, "postgres"},
                    environment);
}

} // namespace

PostgresServer::PostgresServer(bool syncs)
    : m_syncs(syncs)
{
    qputenv(passwordVariable, password);
    writeTextFile(m_folder.filePath("password"), password);
    QProcess setUp;
    launch(setUp, "initdb",
           {"--pgdata=data", "--username=analyst", "--pwfile=password", "--auth=scram-sha-256",
            "--encoding=UTF8", "--no-locale", "--no-sync"});
    if (!setUp.waitForFinished(startMilliseconds) || setUp.exitCode() != 0)
        throw Error("initdb failed: " + setUp.errorString() + setUp.readAllStandardError());
    start();
}

void PostgresServer::launch(QProcess &process, const QString &program, const QStringList &arguments) const
{
    startUnprivileged(process, m_folder.path(), postgresProgram(program), arguments);
}

void PostgresServer::start()
{
    m_server.setStandardErrorFile(m_folder.filePath("log"));
    // The zone and the date style are ones that Rowcall must not rely on.
    launch(m_server, "postgres",
           {"-D", "data", "-h", "127.0.0.1", "-p", QString::number(m_port), "-k", "",
            m_syncs ? "--fsync=on" : "--fsync=off", "--timezone=Asia/Kathmandu", "--datestyle=German"});
    if (!QTest::qWaitFor([this] { return sql("SELECT 1") == "1"; }, startMilliseconds / 4))
        throw Error("PostgreSQL does not start: " + readTextFile(m_folder.filePath("log")));
}

QString PostgresServer::useTls()
{
    const auto issue = [this](const QString &name, const QStringList &arguments) {
        QProcess openssl;
        startUnprivileged(openssl, m_folder.path(), "openssl",
                          QStringList{"req", "-x509", "-noenc", "-newkey", "ec", "-pkeyopt",
                                      "ec_paramgen_curve:prime256v1", "-keyout", name + ".key", "-out",
                                      name + ".crt"}
                              + arguments);
        if (!openssl.waitForFinished() || openssl.exitCode() != 0)
            throw Error("openssl failed: " + openssl.readAllStandardError());
    };
    const QString authority = "our 'own' root";
    issue(authority, {"-subj", "/CN=Test authority"});
    issue("data/server", {"-subj", "/CN=localhost", "-CA", authority + ".crt", "-CAkey", authority + ".key"});
    sql("ALTER SYSTEM SET ssl = on");
    stop();
    start();
    return m_folder.filePath(authority + ".crt");
}

void PostgresServer::stop()
{
    endGroup(m_server, SIGQUIT);
}

QString PostgresServer::odbcConnection() const
{
    return postgresOdbcConnection(m_port);
}

ServerSettings PostgresServer::settings(const QString &id) const
{
    return postgresSettings(id, m_port);
}

QString PostgresServer::sql(const QString &text) const
{
    return askPostgres(m_port, text);
}

void PostgresServer::clear() const
{
    sql("DROP SCHEMA public CASCADE; CREATE SCHEMA public");
}

PgBouncer::PgBouncer(const PostgresServer &server, int poolSize)
{
    writeTextFile(m_folder.filePath("users"), QString("\"analyst\" \"%1\"\n").arg(PostgresServer::password));
    // In a round robin a client seldom gets the same server connection twice in a row.
    writeTextFile(m_folder.filePath("pgbouncer.ini"),
                  QString("[databases]\npostgres = host=127.0.0.1 port=%1\n"
                          "[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = %2\nunix_socket_dir =\n"
                          "auth_type = scram-sha-256\nauth_file = users\npool_mode = transaction\n"
                          "default_pool_size = %3\nmin_pool_size = %3\nserver_round_robin = 1\n")
                      .arg(server.port())
                      .arg(m_port)
                      .arg(poolSize));
    m_pooler.setStandardErrorFile(m_folder.filePath("log"));
    startUnprivileged(m_pooler, m_folder.path(), "/usr/sbin/pgbouncer", {"pgbouncer.ini"});
    QSet<QString> backends;
    const auto isPoolFull = [&] {
        if (const QString backend = sql("SELECT pg_backend_pid()"); backend.toInt() > 0)
            backends << backend;
        return backends.size() == poolSize;
    };
    if (!QTest::qWaitFor(isPoolFull, startMilliseconds / 4))
        throw Error("PgBouncer does not start: " + readTextFile(m_folder.filePath("log")));
}

PgBouncer::~PgBouncer()
{
    endGroup(m_pooler, SIGKILL);
}

ServerSettings PgBouncer::settings(const QString &id) const
{
    return postgresSettings(id, m_port);
}

QString PgBouncer::sql(const QString &text) const
{
    return askPostgres(m_port, text);
}

QString SparkServer::installation()
{
    return qEnvironmentVariable("ROWCALL_TEST_SPARK");
}

SparkServer::SparkServer()
{
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("PATH", installation() + "/bin:" + environment.value("PATH"));
    environment.insert("JAVA_HOME", installation() + "/lib/jvm");
    environment.insert("SPARK_LOCAL_IP", "127.0.0.1");
    environment.insert("SPARK_LOCAL_HOSTNAME", "localhost");
    environment.insert("SPARK_LOCAL_DIRS", m_folder.path());
    QStringList arguments{"--master", "local-cluster[2,1,1024]"};
    for (const QString &setting :
         QStringList{"ui.enabled=false", "sql.shuffle.partitions=2", "sql.session.timeZone=Asia/Kathmandu",
                     "connect.grpc.binding.address=127.0.0.1",
                     "connect.grpc.binding.port=" + QString::number(m_port)})
        arguments << "--conf" << "spark." + setting;
    m_server.setProcessEnvironment(environment);
    m_server.setWorkingDirectory(m_folder.path());
    m_server.setProcessChannelMode(QProcess::MergedChannels);
    m_server.setStandardOutputFile(m_folder.filePath("log"));
    endWithThisProcess(m_server);
    m_server.start(installation() + "/bin/spark-submit",
                   arguments << "--class" << "org.apache.spark.sql.connect.service.SparkConnectServer"
                             << "spark-internal");
    const auto isUp = [this] {
        return log().contains("Spark Connect server started") && log().count("Registered executor") == 2;
    };
    if (!QTest::qWaitFor([&] { return isUp() || m_server.state() == QProcess::NotRunning; },
                         startMilliseconds)
        || !isUp())
        throw Error("Spark does not start: " + log().right(2000));
}

void SparkServer::stop()
{
    endGroup(m_server, SIGKILL);
}

ServerSettings SparkServer::settings() const
{
    return settingsFrom("spark", {{"type", Value::text("spark")},
                                  {"url", Value::text("sc://127.0.0.1:" + QString::number(m_port))}});
}

QString SparkServer::log() const
{
    QFile file(m_folder.filePath("log"));
    return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
}

PrivateBus::PrivateBus()
{
    // Unlike the usual session bus, it starts no services of the machine's.
    writeTextFile(m_folder.filePath("bus.conf"),
                  "<busconfig><listen>unix:path=" + m_folder.filePath("bus")
                      + "</listen><policy context='default'>"
                        "<allow send_destination='*'/><allow receive_sender='*'/><allow "
                        "own='*'/></policy></busconfig>");
    endWithThisProcess(m_bus);
    m_bus.start("dbus-daemon",
                {"--nofork", "--print-address", "--config-file=" + m_folder.filePath("bus.conf")});
    if (!m_bus.waitForReadyRead())
        throw Error("dbus-daemon does not start: " + m_bus.readAllStandardError());
    m_address = m_bus.readLine().trimmed();
    qputenv("DBUS_SESSION_BUS_ADDRESS", m_address);
}

PrivateBus::~PrivateBus()
{
    endGroup(m_keyring, SIGKILL);
    endGroup(m_bus, SIGKILL);
    qputenv("DBUS_SESSION_BUS_ADDRESS", m_formerAddress);
}

void PrivateBus::startKeyring()
{
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("XDG_DATA_HOME", m_folder.path());
    environment.insert("XDG_RUNTIME_DIR", m_folder.path());
    m_keyring.setProcessEnvironment(environment);
    endWithThisProcess(m_keyring);
    m_keyring.start("gnome-keyring-daemon", {"--foreground", "--unlock", "--components=secrets"});
    m_keyring.write("of the keyring");
    m_keyring.closeWriteChannel();
    const auto isServed = [] {
        QProcess ask;
        ask.start("dbus-send", {"--print-reply", "--dest=org.freedesktop.secrets", "/org/freedesktop/secrets",
                                "org.freedesktop.Secret.Service.ReadAlias", "string:default"});
        return ask.waitForFinished() && ask.readAll().contains("collection");
    };
    if (!QTest::qWaitFor(isServed, startMilliseconds / 4))
        throw Error("The keyring does not start: " + m_keyring.readAllStandardError());
}

} // namespace rowcall::test
