#pragma once

#include "tests/support/server_process.h"

#include <QTemporaryDir>

namespace rowcall::test {

/// A real PostgreSQL on loopback, with its own data folder, that lets in one user with a password.
class PostgresServer
{
public:
    /// With what connection strings have to escape.
    static constexpr auto password = "s3cr;t 'p}w%41\\d=";
    static constexpr auto passwordVariable = "ROWCALL_TEST_PASSWORD";

    /// Tests do not wait for the disk.
    explicit PostgresServer(bool syncs = false);
    ~PostgresServer() { stop(); }
    Q_DISABLE_COPY_MOVE(PostgresServer)

    void start();
    /// Restarts it with a certificate for localhost, and gives the file of the private authority behind that.
    QString useTls();
    /// As a crash would.
    void stop();
    int port() const { return m_port; }

    /// The id is "pg" for the native driver, or "odbc". The password comes from its variable.
    ServerSettings settings(const QString &id) const;
    QString odbcConnection() const;
    /// Past Rowcall, through psql: "a,1;b,2".
    QString sql(const QString &text) const;
    /// Drops all that the schema "public" holds.
    void clear() const;

private:
    void launch(QProcess &process, const QString &program, const QStringList &arguments) const;

    QTemporaryDir m_folder;
    int m_port = unusedPort();
    bool m_syncs;
    QProcess m_server;
};

/// A real PgBouncer in transaction mode, whose clients take turns on a few connections to a server.
class PgBouncer
{
public:
    explicit PgBouncer(const PostgresServer &server, int poolSize = 2);
    ~PgBouncer();
    Q_DISABLE_COPY_MOVE(PgBouncer)

    /// As PostgresServer's, but through the pool.
    ServerSettings settings(const QString &id) const;
    QString sql(const QString &text) const;

private:
    QTemporaryDir m_folder;
    int m_port = unusedPort();
    QProcess m_pooler;
};

/// A real Spark Connect server on loopback, whose master has two executors.
class SparkServer
{
public:
    /// The folder of a Python environment with PySpark and Java, from ROWCALL_TEST_SPARK. Empty if there is
    /// none.
    static QString installation();

    SparkServer();
    ~SparkServer() { stop(); }
    Q_DISABLE_COPY_MOVE(SparkServer)

    void stop();
    int port() const { return m_port; }
    ServerSettings settings() const;
    QString log() const;

private:
    QTemporaryDir m_folder;
    int m_port = unusedPort();
    QProcess m_server;
};

/// A D-Bus session bus of the test's own, which becomes this process's.
class PrivateBus
{
public:
    PrivateBus();
    ~PrivateBus();
    Q_DISABLE_COPY_MOVE(PrivateBus)

    const QByteArray &address() const { return m_address; }
    /// Puts a real, unlocked GNOME keyring on the bus.
    void startKeyring();

private:
    QTemporaryDir m_folder;
    QByteArray m_formerAddress = qgetenv("DBUS_SESSION_BUS_ADDRESS");
    QByteArray m_address;
    QProcess m_bus;
    QProcess m_keyring;
};

} // namespace rowcall::test
