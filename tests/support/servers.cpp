#include "tests/support/servers.h"

#include "model/data/files.h"

#include <QDir>
#include <QTcpServer>
#include <QTest>

#include <csignal>
#include <sys/prctl.h>
#include <unistd.h>

namespace rowcall::test {
namespace {

constexpr int startMilliseconds = 120'000;

/// So that a test that crashes leaves no server behind.
void endWithThisProcess(QProcess &process)
{
    process.setChildProcessModifier([] {
        setpgid(0, 0);
        prctl(PR_SET_PDEATHSIG, SIGTERM);
    });
}

void endGroup(QProcess &process, int signal)
{
    if (process.state() != QProcess::NotRunning) {
        kill(-int(process.processId()), signal);
        process.waitForFinished();
    }
}

QString postgresProgram(const QString &name)
{
    const QFileInfoList versions =
        QDir("/usr/lib/postgresql").entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot);
    return versions.isEmpty() ? name : versions.last().filePath() + "/bin/" + name;
}

ServerSettings settingsFrom(const QString &id, const NamedValues &members)
{
    return {id, JsonObject(Value::record(members))};
}

} // namespace

int unusedPort()
{
    QTcpServer listener;
    listener.listen(QHostAddress::LocalHost);
    return listener.serverPort();
}

PostgresServer::PostgresServer(bool syncs)
    : m_syncs(syncs)
{
    qputenv(passwordVariable, password);
    writeTextFile(m_folder.filePath("password"), password);
    QFile::setPermissions(m_folder.path(), QFile::Permissions(0x7777));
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
    process.setWorkingDirectory(m_folder.path());
    endWithThisProcess(process);
    // PostgreSQL refuses to run as root.
    if (geteuid() == 0)
        process.start("setpriv", QStringList{"--reuid=nobody", "--pdeathsig=QUIT", postgresProgram(program)}
                                     + arguments);
    else
        process.start(postgresProgram(program), arguments);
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

void PostgresServer::stop()
{
    endGroup(m_server, SIGQUIT);
}

QString PostgresServer::odbcConnection() const
{
    return QString(
               "Driver={PostgreSQL Unicode};Server=127.0.0.1;Port=%1;Database=postgres;UID=analyst;CommLog=0")
        .arg(m_port);
}

ServerSettings PostgresServer::settings(const QString &id) const
{
    const NamedValues::value_type variable(ServerSettings::variableKey, Value::text(passwordVariable));
    if (id == "odbc")
        return settingsFrom(
            id, {{"type", Value::text("odbc")}, {"connection", Value::text(odbcConnection())}, variable});
    return settingsFrom(id, {{"type", Value::text("postgresql")},
                             {"host", Value::text("127.0.0.1")},
                             {"port", Value::integer(m_port)},
                             {"database", Value::text("postgres")},
                             {"user", Value::text("analyst")},
                             variable});
}

QString PostgresServer::sql(const QString &text) const
{
    QProcess client;
    QProcessEnvironment environment;
    environment.insert("PGPASSWORD", password);
    environment.insert("PGCLIENTENCODING", "UTF8");
    client.setProcessEnvironment(environment);
    client.setProcessChannelMode(QProcess::MergedChannels);
    client.start(postgresProgram("psql"),
                 {"-XqAt", "-F,", "-R;", "-Pnull=NULL", "-h127.0.0.1", "-p" + QString::number(m_port),
                  "-Uanalyst", "-c", text, "postgres"});
    client.waitForFinished();
    return QString::fromUtf8(client.readAll()).trimmed();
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
