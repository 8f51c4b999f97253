#include "tests/support/mariadb_server.h"

#include "model/data/files.h"

#include <QTest>

#include <csignal>

namespace rowcall::test {

MariaDbServer::MariaDbServer()
{
    qputenv(passwordVariable, password);
    const QStringList storage{"--no-defaults", "--datadir=" + m_folder.filePath("data"),
                              "--tmpdir=" + m_folder.path(), "--innodb-log-file-size=4M",
                              "--innodb-flush-method=nosync"};
    QProcess setUp;
    startUnprivileged(setUp, m_folder.path(), "/usr/bin/mariadb-install-db",
                      storage + QStringList{"--skip-test-db", "--skip-name-resolve"});
    if (!setUp.waitForFinished(startMilliseconds) || setUp.exitCode() != 0)
        throw Error("mariadb-install-db failed: " + setUp.errorString() + setUp.readAllStandardError());

    writeTextFile(
        m_folder.filePath("start.sql"),
        QString("CREATE DATABASE shop;\nGRANT ALL ON *.* TO analyst@'127.0.0.1' IDENTIFIED BY '%1';\n")
            .arg(password));
    m_server.setStandardErrorFile(m_folder.filePath("log"));
    // The zone and the lax mode are ones that Rowcall must not rely on.
    startUnprivileged(
        m_server, m_folder.path(), "/usr/sbin/mariadbd",
        storage
            + QStringList{"--bind-address=127.0.0.1", "--port=" + QString::number(m_port), "--socket=socket",
                          "--skip-name-resolve", "--init-file=" + m_folder.filePath("start.sql"),
                          "--character-set-server=utf8mb4", "--innodb-flush-log-at-trx-commit=0",
                          "--default-time-zone=+02:00", "--sql-mode="});
    if (!QTest::qWaitFor([this] { return sql("SELECT 1") == "1"; }, startMilliseconds / 4))
        throw Error("MariaDB does not start: " + readTextFile(m_folder.filePath("log")));
}

MariaDbServer::~MariaDbServer()
{
    endGroup(m_server, SIGKILL);
}

ServerSettings MariaDbServer::settings() const
{
    return odbcSettings("mariadb", odbcConnection(), passwordVariable);
}

QString MariaDbServer::odbcConnection() const
{
    return QString("Driver={MariaDB Unicode};Server=127.0.0.1;Port=%1;Database=shop;UID=analyst").arg(m_port);
}

QString MariaDbServer::sql(const QString &text) const
{
    QProcessEnvironment environment;
    environment.insert("MYSQL_PWD", password);
    return outputOf("/usr/bin/mariadb",
                    {"--no-defaults", "--default-character-set=utf8mb4", "-BNr", "-h127.0.0.1",
                     "-P" + QString::number(m_port), "-uanalyst", "-e", text, "shop"},
                    environment)
        .replace('\t', ',')
        .replace('\n', ';');
}

void MariaDbServer::clear() const
{
    sql("DROP DATABASE shop; CREATE DATABASE shop");
}

void MariaDbServer::loadZone(const QString &name) const
{
    sql("USE mysql;\n"
        + outputOf("/usr/bin/mariadb-tzinfo-to-sql", {"/usr/share/zoneinfo/" + name, name}, {}));
}

} // namespace rowcall::test
