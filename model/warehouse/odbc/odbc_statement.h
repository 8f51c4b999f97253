#pragma once

#include "model/warehouse/server/server_connection.h"

#include <QTimeZone>

#include <deque>
#include <sql.h>
#include <sqlext.h>

namespace rowcall {

/// The diagnostics of a handle whose last call has failed.
ServerError odbcError(SQLSMALLINT handleType, SQLHANDLE handle);
/// As ODBC's functions take text. They do not change it.
SQLWCHAR *odbcText(const QString &text);

/// A result's column or a parameter, as its driver describes it.
struct OdbcColumn
{
    QString name;
    SQLSMALLINT sqlType = 0;
    QString typeName; ///< The database's own.
    bool isUnsigned = false;
    int digits = 0;
    int scale = 0;

    /// A decimal is Mixed, because drivers make up a scale where none is declared.
    Type type() const;
    bool hasSeconds() const { return sqlType == SQL_TYPE_TIME || sqlType == SQL_TYPE_TIMESTAMP; }
};

/// How to read the rows of a result.
struct OdbcReading
{
    Fields columns;
    /// Whose clock time a TimestampTz shows, if it comes without an offset.
    QTimeZone zone;
    qsizetype skippedColumns = 0;
    bool readsNumbersAsText = false;
};

/// One ODBC statement handle: its parameters, its run and its rows.
class OdbcStatement
{
public:
    /// For a driver without wide functions, unixODBC garbles SQL that has a character such as an emoji.
    enum class SqlEncoding { Wide, Utf8 };

    explicit OdbcStatement(SQLHDBC connection, SqlEncoding encoding = SqlEncoding::Wide);
    ~OdbcStatement();
    Q_DISABLE_COPY_MOVE(OdbcStatement)

    /// Makes an ODBC call on the handle, and cancels it if `stop` is requested. Throws if it fails.
    SQLRETURN call(const std::function<SQLRETURN(SQLHSTMT)> &function, const std::stop_token &stop = {});

    void prepare(const QString &sql, const std::stop_token &stop);
    /// What the driver says of the parameter at `index` of the prepared statement.
    OdbcColumn parameter(size_t index);
    /// Runs the prepared statement, or else `sql`. Gives the driver's count of changed rows, or -1.
    qint64 execute(const QString &sql, const Values &parameters, const std::stop_token &stop);

    /// Of the current result.
    QList<OdbcColumn> columns();
    /// One more than `rowCount` rows of the current result, if it has them.
    SqlResult read(const OdbcReading &reading, qsizetype rowCount, const std::stop_token &stop);
    /// False after the last result. Throws if the statement that was to give the next one has failed.
    bool nextResult(const std::stop_token &stop);
    /// Drops what is unread.
    void close();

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
    QByteArray textOf(SQLUSMALLINT column, const Type &type, const OdbcReading &reading);

    SQLHSTMT m_handle = SQL_NULL_HSTMT;
    SqlEncoding m_encoding;
    bool m_isPrepared = false;
    /// The driver keeps pointers into these.
    std::deque<Parameter> m_parameters;
};

} // namespace rowcall
