#pragma once

#include "tests/support/server_process.h"

#include <QTemporaryDir>

namespace rowcall::test {

/// A real MariaDB on loopback, with its own data folder and the database "shop".
class MariaDbServer
{
public:
    /// With what connection strings have to escape.
    static constexpr auto password = "s3cr;t p}w%41=";
    static constexpr auto passwordVariable = "ROWCALL_TEST_MARIADB_PASSWORD";

    MariaDbServer();
    ~MariaDbServer();
    Q_DISABLE_COPY_MOVE(MariaDbServer)

    /// The id is "mariadb". The password comes from its variable.
    ServerSettings settings() const;
    QString odbcConnection() const;
    /// Past Rowcall, through MariaDB's client: "a,1;b,2".
    QString sql(const QString &text) const;
    /// Drops all that the database holds.
    void clear() const;
    /// Lets the server know a time zone by its name. At first it knows none.
    void loadZone(const QString &name) const;

private:
    QTemporaryDir m_folder;
    int m_port = unusedPort();
    QProcess m_server;
};

} // namespace rowcall::test
