#pragma once

#include "model/warehouse/server/server_connection.h"

#include <deque>
#include <sql.h>
#include <sqlext.h>

namespace rowcall {

/// The diagnostics of a handle whose last call has failed.
ServerError odbcError(SQLSMALLINT handleType, SQLHANDLE handle);
/// As ODBC's functions take text. They do not change it.
SQLWCHAR *odbcText(const QString &text);

/// One ODBC statement handle: its parameters, its run and its rows.
class OdbcStatement
{
public:
    explicit OdbcStatement(SQLHDBC connection);
    ~OdbcStatement();
    Q_DISABLE_COPY_MOVE(OdbcStatement)

    /// Makes an ODBC call on the handle, and cancels it if `stop` is requested. Throws if it fails.
    SQLRETURN call(const std::function<SQLRETURN(SQLHSTMT)> &function, const std::stop_token &stop = {});

    void prepare(const QString &sql, const std::stop_token &stop);
    /// What the driver says of the parameter at `index` of the prepared statement.
    Type typeOfParameter(size_t index);
    /// Runs the prepared statement, or else `sql`. Gives the driver's count of changed rows, or -1.
    qint64 execute(const QString &sql, const Values &parameters, const std::stop_token &stop);

    /// Of the current result. A column that PostgreSQL calls timestamptz is taken to be in UTC.
    Fields columns();
    /// One more than `rowCount` rows of the current result if it has them, read as `columns`.
    SqlResult read(const Fields &columns, qsizetype rowCount, const std::stop_token &stop);

private:
    struct Parameter
    {
        QByteArray bytes;
        SQLLEN length = 0;
    };

    SQLRETURN checked(SQLRETURN status);
    void bind(const Value &value);
    /// A null array is NULL.
    QByteArray bytesOf(SQLUSMALLINT column, SQLSMALLINT format);
    QByteArray textOf(SQLUSMALLINT column, const Type &type);

    SQLHSTMT m_handle = SQL_NULL_HSTMT;
    bool m_isPrepared = false;
    /// The driver keeps pointers into these.
    std::deque<Parameter> m_parameters;
};

} // namespace rowcall
