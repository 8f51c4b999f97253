#include "model/warehouse/odbc/odbc_link.h"

#include "model/data/value_text.h"
#include "model/warehouse/server/waiting.h"

#include <array>
#include <bit>

namespace rowcall {
namespace {

/// What QODBC turns back into the connection string: it puts DSN= before one that names no driver or server.
QString qtDatabaseName(ConnectionString connection)
{
    QString text = connection.text();
    if (!connection.contains("DSN") || text.contains("DRIVER=", Qt::CaseInsensitive)
        || text.contains("SERVER=", Qt::CaseInsensitive))
        return text;
    const QString source = connection.spelling("DSN").section('=', 1).trimmed();
    connection.remove("DSN");
    return source + ';' + connection.text();
}

} // namespace

OdbcLink::OdbcLink(const ConnectionString &connection)
    : m_database("QODBC", "libqt6sql6-odbc")
{
    m_database.setDatabaseName(qtDatabaseName(connection));
    m_database.setConnectOptions(
        QString("SQL_ATTR_LOGIN_TIMEOUT=%1;SQL_ATTR_ODBC_VERSION=SQL_OV_ODBC3").arg(connectTimeout.count()));
    m_database.openOnThisThread();
    m_handle = m_database.handle<SQLHDBC>();
}

bool OdbcLink::isDead() const
{
    SQLUINTEGER isDead = SQL_CD_FALSE;
    SQLGetConnectAttrW(m_handle, SQL_ATTR_CONNECTION_DEAD, &isDead, 0, nullptr);
    return isDead != SQL_CD_FALSE;
}

QString OdbcLink::infoText(SQLUSMALLINT item) const
{
    std::array<SQLWCHAR, 256> text{};
    SQLSMALLINT length = 0;
    SQLGetInfoW(m_handle, item, text.data(), sizeof text - sizeof(SQLWCHAR), &length);
    return QStringView(text.data()).toString();
}

SQLUSMALLINT OdbcLink::infoNumber(SQLUSMALLINT item) const
{
    SQLUSMALLINT number = 0;
    SQLGetInfoW(m_handle, item, &number, sizeof number, nullptr);
    return number;
}

void OdbcLink::setAutoCommit(bool commits)
{
    const SQLULEN value = commits ? SQL_AUTOCOMMIT_ON : SQL_AUTOCOMMIT_OFF;
    if (!SQL_SUCCEEDED(SQLSetConnectAttrW(m_handle, SQL_ATTR_AUTOCOMMIT, std::bit_cast<SQLPOINTER>(value),
                                          SQL_IS_UINTEGER)))
        throw odbcError(SQL_HANDLE_DBC, m_handle);
}

void OdbcLink::endTransaction(SQLSMALLINT completion)
{
    if (!SQL_SUCCEEDED(SQLEndTran(SQL_HANDLE_DBC, m_handle, completion)))
        throw odbcError(SQL_HANDLE_DBC, m_handle);
}

QString OdbcLink::firstValueOf(const QString &sql, const std::stop_token &stop)
{
    OdbcStatement statement(m_handle);
    statement.execute(sql, {}, stop);
    const Fields texts(statement.columns().size(), {{}, Type(Kind::Text)});
    const RowSet rows = statement.read({texts}, 0, stop).rows;
    while (statement.nextResult(stop)) {
    }
    return rows.rowCount() == 0 ? QString() : toCellText(rows.cell(0, 0)).value_or(QString());
}

QString driverOfDataSource(const QString &name)
{
    SQLHENV environment = SQL_NULL_HENV;
    SQLAllocHandle(SQL_HANDLE_ENV, SQL_NULL_HANDLE, &environment);
    const auto release = qScopeGuard([environment] { SQLFreeHandle(SQL_HANDLE_ENV, environment); });
    SQLSetEnvAttr(environment, SQL_ATTR_ODBC_VERSION, std::bit_cast<SQLPOINTER>(SQLULEN(SQL_OV_ODBC3)), 0);
    std::array<SQLCHAR, 1024> source{};
    std::array<SQLCHAR, 1024> driver{};
    SQLSMALLINT length = 0;
    const auto textOf = [](const auto &bytes) {
        return QString::fromUtf8(reinterpret_cast<const char *>(bytes.data()));
    };
    while (SQL_SUCCEEDED(SQLDataSources(environment, SQL_FETCH_NEXT, source.data(), source.size(), &length,
                                        driver.data(), driver.size(), &length))) {
        if (textOf(source).compare(name, Qt::CaseInsensitive) == 0)
            return textOf(driver).section('/', -1);
    }
    return {};
}

} // namespace rowcall
