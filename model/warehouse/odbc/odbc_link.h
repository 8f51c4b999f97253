#pragma once

#include "model/warehouse/odbc/connection_string.h"
#include "model/warehouse/odbc/odbc_statement.h"
#include "model/warehouse/server/qt_database.h"

namespace rowcall {

/// An open ODBC connection handle, for the thread that has opened it.
class OdbcLink
{
public:
    /// Blocks until the driver answers.
    explicit OdbcLink(const ConnectionString &connection);
    Q_DISABLE_COPY_MOVE(OdbcLink)

    SQLHDBC handle() const { return m_handle; }
    bool isDead() const;
    QString infoText(SQLUSMALLINT item) const;
    SQLUSMALLINT infoNumber(SQLUSMALLINT item) const;

    void setAutoCommit(bool commits);
    /// With SQL_COMMIT or SQL_ROLLBACK.
    void endTransaction(SQLSMALLINT completion);
    /// Runs SQL of Rowcall's own. Empty if that gives no row.
    QString firstValueOf(const QString &sql, const std::stop_token &stop);

private:
    QtDatabase m_database;
    SQLHDBC m_handle = SQL_NULL_HDBC;
};

/// The driver's name or file, from this computer's list of data sources. Empty if there is no such source.
QString driverOfDataSource(const QString &name);

} // namespace rowcall
