#include "model/warehouse/odbc/odbc_statement.h"

#include "model/data/number.h"
#include "model/data/value_text.h"
#include "model/warehouse/server/server_text.h"
#include "model/warehouse/server/session_clock.h"
#include "model/warehouse/server/text_rows.h"
#include "model/warehouse/server/waiting.h"

#include <QRegularExpression>
#include <QtEndian>

#include <array>
#include <thread>

namespace rowcall {
namespace {

constexpr qsizetype maxShortText = 4000;

template <typename Number>
QByteArray rawBytes(Number number)
{
    return {reinterpret_cast<const char *>(&number), sizeof number};
}

struct OdbcBinding
{
    SQLSMALLINT format;
    SQLSMALLINT sqlType;
    QByteArray bytes;
    SQLULEN size = 0;
    SQLSMALLINT scale = 0;
};

OdbcBinding bindingOf(const Value &value)
{
    const Type &type = value.type();
    const QByteArray text = toServerText(value);
    switch (type.kind()) {
    case Kind::Boolean:
        return {SQL_C_BIT, SQL_BIT, rawBytes(text == "true")};
    case Kind::Integer:
    case Kind::Unsigned:
    case Kind::Decimal:
        if (type.kind() == Kind::Integer && type.width() <= 64)
            return {SQL_C_SBIGINT, SQLSMALLINT(type.width() <= 32 ? SQL_INTEGER : SQL_BIGINT),
                    rawBytes(text.toLongLong())};
        return {SQL_C_CHAR, SQL_NUMERIC, text,
                SQLULEN(type.kind() == Kind::Decimal ? type.width() : Type::maxDigits),
                SQLSMALLINT(type.scale())};
    case Kind::Real:
        return {SQL_C_DOUBLE, SQL_DOUBLE, rawBytes(value.isNull() ? 0 : value.real())};
    case Kind::Blob: {
        const QByteArray bytes = value.isNull() ? QByteArray() : value.bytes();
        return {SQL_C_BINARY, SQL_LONGVARBINARY, bytes, SQLULEN(std::max<qsizetype>(bytes.size(), 1))};
    }
    case Kind::Date:
        return {SQL_C_CHAR, SQL_TYPE_DATE, text, 10};
    case Kind::Timestamp:
        return {SQL_C_CHAR, SQL_TYPE_TIMESTAMP, text, 26, 6};
    default: {
        // ODBC's own types for times have no fraction and no zone.
        const QString wide =
            type.kind() == Kind::TimestampTz ? QString::fromUtf8(text + ":00") : toText(value);
        return {SQL_C_WCHAR, SQLSMALLINT(wide.size() > maxShortText ? SQL_WLONGVARCHAR : SQL_WVARCHAR),
                QByteArray(reinterpret_cast<const char *>(wide.utf16()), wide.size() * 2),
                SQLULEN(std::max(wide.size(), maxShortText))};
    }
    }
}

/// As it is if the zone does not settle the offset. It then does not parse, and stays text.
QByteArray withOffset(const QByteArray &text, const QTimeZone &zone)
{
    const std::optional<Value> clockTime = parseServerText(text, Type(Kind::Timestamp));
    const std::optional<int> offset =
        clockTime && zone.isValid() ? offsetOfClockTime(*clockTime, zone) : std::nullopt;
    return offset ? text + offsetText(*offset).toLatin1() : text;
}

SQLCHAR *odbcBytes(const QByteArray &text)
{
    return reinterpret_cast<SQLCHAR *>(const_cast<char *>(text.constData()));
}

QString utf8LabelOf(SQLHSTMT statement, SQLUSMALLINT column)
{
    std::array<char, 1024> label{};
    SQLSMALLINT length = 0;
    SQLColAttribute(statement, column, SQL_DESC_LABEL, label.data(), label.size() - 1, &length, nullptr);
    return QString::fromUtf8(label.data());
}

QString fromOdbcText(const SQLWCHAR *text)
{
    return QStringView(text).toString();
}

} // namespace

Type OdbcColumn::type() const
{
    switch (sqlType) {
    case SQL_BIT:
        return Type(Kind::Boolean);
    case SQL_TINYINT:
    case SQL_SMALLINT:
        return Type(Kind::Integer, 32);
    // SQLite's integers have 64 bits under any name.
    case SQL_INTEGER:
    case SQL_BIGINT:
        return Type(Kind::Integer, isUnsigned ? 128 : 64);
    case SQL_DECIMAL:
    case SQL_NUMERIC:
        return Type(Kind::Mixed);
    case SQL_REAL:
        return Type(Kind::Real, 32);
    case SQL_FLOAT:
    case SQL_DOUBLE:
        return Type(Kind::Real, 64);
    case SQL_BINARY:
    case SQL_VARBINARY:
    case SQL_LONGVARBINARY:
        return Type(Kind::Blob);
    case SQL_TYPE_DATE:
        return Type(Kind::Date);
    case SQL_TYPE_TIME:
        return Type(Kind::Time);
    case SQL_TYPE_TIMESTAMP:
        return Type(Kind::Timestamp);
    default:
        return Type(Kind::Text);
    }
}

SQLWCHAR *odbcText(const QString &text)
{
    static_assert(sizeof(SQLWCHAR) == sizeof(QChar));
    return const_cast<SQLWCHAR *>(text.utf16());
}

ServerError odbcError(SQLSMALLINT handleType, SQLHANDLE handle)
{
    std::array<SQLWCHAR, 6> state{};
    std::array<SQLWCHAR, 4096> message{};
    SQLINTEGER nativeCode = 0;
    SQLSMALLINT length = 0;
    SQLGetDiagRecW(handleType, handle, 1, state.data(), &nativeCode, message.data(), message.size() - 1,
                   &length);
    QString text = fromOdbcText(message.data()).trimmed();
    // PostgreSQL's driver follows the server's message with a line about its own state.
    if (text.startsWith("ERROR: ") && text.contains(";\n"))
        text = text.first(text.lastIndexOf(";\n")).sliced(text.indexOf(' ') + 1);
    // Drivers put their name and version first.
    static const QRegularExpression origin(R"(\A(\[[^\]]*\])+(?=.))");
    text.remove(origin);
    return {text.isEmpty() ? Tr::tr("The ODBC driver has failed and gives no reason.") : text,
            fromOdbcText(state.data())};
}

OdbcStatement::OdbcStatement(SQLHDBC connection, SqlEncoding encoding)
    : m_encoding(encoding)
{
    if (!SQL_SUCCEEDED(SQLAllocHandle(SQL_HANDLE_STMT, connection, &m_handle)))
        throw odbcError(SQL_HANDLE_DBC, connection);
}

OdbcStatement::~OdbcStatement()
{
    SQLFreeHandle(SQL_HANDLE_STMT, m_handle);
}

SQLRETURN OdbcStatement::checked(SQLRETURN status)
{
    if (!SQL_SUCCEEDED(status) && status != SQL_NO_DATA)
        throw odbcError(SQL_HANDLE_STMT, m_handle);
    return status;
}

SQLRETURN OdbcStatement::call(const std::function<SQLRETURN(SQLHSTMT)> &function, const std::stop_token &stop)
{
    std::jthread canceller;
    SQLRETURN status = SQL_ERROR;
    {
        // A cancel that comes before the statement has started is lost, so it is repeated.
        const std::stop_callback onStop(stop, [&] {
            canceller = std::jthread([this](const std::stop_token &hasReturned) {
                for (; !hasReturned.stop_requested(); std::this_thread::sleep_for(waitStep))
                    SQLCancel(m_handle);
            });
        });
        status = function(m_handle);
    }
    // A cancel clears the handle's diagnostics.
    if (std::exchange(canceller, {}).joinable() && !SQL_SUCCEEDED(status) && status != SQL_NO_DATA)
        throw statementStopped();
    return checked(status);
}

void OdbcStatement::prepare(const QString &sql, const std::stop_token &stop)
{
    const auto prepare = [&](SQLHSTMT handle) {
        return m_encoding == SqlEncoding::Wide ? SQLPrepareW(handle, odbcText(sql), SQL_NTS)
                                               : SQLPrepare(handle, odbcBytes(sql.toUtf8()), SQL_NTS);
    };
    call(prepare, stop);
    m_isPrepared = true;
}

OdbcColumn OdbcStatement::parameter(size_t index)
{
    SQLSMALLINT sqlType = 0;
    SQLULEN size = 0;
    SQLSMALLINT scale = 0;
    SQLSMALLINT nullable = 0;
    checked(SQLDescribeParam(m_handle, SQLUSMALLINT(index + 1), &sqlType, &size, &scale, &nullable));
    return {.sqlType = sqlType, .digits = int(size), .scale = scale};
}

void OdbcStatement::bind(const Value &value)
{
    const OdbcBinding binding = bindingOf(value);
    Parameter &kept = m_parameters.emplace_back(
        Parameter{binding.bytes, value.isNull() ? SQL_NULL_DATA : binding.bytes.size()});
    const qsizetype size = kept.bytes.size();
    // MariaDB's driver counts two surrogates as one character, and so reads on until a wide NUL.
    kept.bytes.append(sizeof(SQLWCHAR), '\0');
    checked(SQLBindParameter(m_handle, SQLUSMALLINT(m_parameters.size()), SQL_PARAM_INPUT, binding.format,
                             binding.sqlType, binding.size, binding.scale, kept.bytes.data(), size,
                             &kept.length));
}

qint64 OdbcStatement::execute(const QString &sql, const Values &parameters, const std::stop_token &stop)
{
    close();
    m_parameters.clear();
    for (const Value &value : parameters)
        bind(value);
    const auto run = [&](SQLHSTMT handle) {
        if (m_isPrepared)
            return SQLExecute(handle);
        return m_encoding == SqlEncoding::Wide ? SQLExecDirectW(handle, odbcText(sql), SQL_NTS)
                                               : SQLExecDirect(handle, odbcBytes(sql.toUtf8()), SQL_NTS);
    };
    const SQLRETURN status = call(run, stop);
    SQLLEN changedRows = 0;
    return status == SQL_NO_DATA ? 0 : SQL_SUCCEEDED(SQLRowCount(m_handle, &changedRows)) ? changedRows : -1;
}

QList<OdbcColumn> OdbcStatement::columns()
{
    SQLSMALLINT count = 0;
    checked(SQLNumResultCols(m_handle, &count));
    QList<OdbcColumn> described;
    for (SQLUSMALLINT column = 1; column <= count; ++column) {
        std::array<SQLWCHAR, 512> text{};
        SQLLEN number = 0;
        const auto ask = [&](SQLUSMALLINT attribute) {
            SQLSMALLINT length = 0;
            text.fill(0);
            number = 0;
            checked(SQLColAttributeW(m_handle, column, attribute, text.data(), sizeof text - sizeof(SQLWCHAR),
                                     &length, &number));
            return std::pair(fromOdbcText(text.data()), SQLSMALLINT(number));
        };
        OdbcColumn &added = described.emplace_back(
            OdbcColumn{ask(SQL_DESC_LABEL).first, ask(SQL_DESC_CONCISE_TYPE).second,
                       ask(SQL_DESC_TYPE_NAME).first, ask(SQL_DESC_UNSIGNED).second != 0});
        if (m_encoding == SqlEncoding::Utf8)
            added.name = utf8LabelOf(m_handle, column);
        if (added.type().kind() == Kind::Mixed || added.hasSeconds()) {
            added.digits = ask(SQL_DESC_PRECISION).second;
            added.scale = ask(SQL_DESC_SCALE).second;
        }
    }
    return described;
}

bool OdbcStatement::nextResult(const std::stop_token &stop)
{
    try {
        return call(SQLMoreResults, stop) != SQL_NO_DATA;
    } catch (const ServerError &error) {
        // The driver has no such function, and so no more results.
        if (error.state() == "IM001")
            return false;
        throw;
    }
}

void OdbcStatement::close()
{
    SQLFreeStmt(m_handle, SQL_CLOSE);
}

QByteArray OdbcStatement::bytesOf(SQLUSMALLINT column, SQLSMALLINT format)
{
    alignas(double) std::array<char, 8192> buffer;
    const SQLLEN room = SQLLEN(buffer.size()) - (format == SQL_C_WCHAR ? 2 : format == SQL_C_CHAR ? 1 : 0);
    QByteArray bytes("");
    for (SQLLEN left = 0;
         checked(SQLGetData(m_handle, column, format, buffer.data(), buffer.size(), &left)) != SQL_NO_DATA;) {
        if (left == SQL_NULL_DATA)
            return {};
        const bool isLast = left != SQL_NO_TOTAL && left <= room;
        bytes.append(buffer.data(), isLast ? left : room);
        if (isLast)
            break;
    }
    return bytes;
}

QByteArray OdbcStatement::textOf(SQLUSMALLINT column, const Type &type, const OdbcReading &reading)
{
    const Kind kind = type.kind();
    if ((kind == Kind::Real || kind == Kind::Mixed) && reading.readsNumbersAsText)
        return bytesOf(column, SQL_C_CHAR);
    QByteArray bytes = bytesOf(column, kind == Kind::Text   ? SQL_C_WCHAR
                                       : kind == Kind::Blob ? SQL_C_BINARY
                                       : kind == Kind::Real ? SQL_C_DOUBLE
                                                            : SQL_C_CHAR);
    if (bytes.isEmpty())
        return bytes;
    switch (kind) {
    case Kind::Text:
        return QStringView(reinterpret_cast<const char16_t *>(bytes.constData()), bytes.size() / 2).toUtf8();
    case Kind::Blob:
        return "\\x" + bytes.toHex();
    // MariaDB's driver gives a BIT as a byte, not as a digit.
    case Kind::Boolean:
        return bytes.size() == 1 && quint8(bytes.front()) <= 1 ? QByteArray::number(bytes.front()) : bytes;
    case Kind::TimestampTz:
        return withOffset(bytes, reading.zone);
    case Kind::Real:
        return realText(qFromUnaligned<double>(bytes.constData()), type.width());
    // A driver may use the decimal mark of the user's language.
    case Kind::Mixed:
        return bytes.replace(',', '.');
    default:
        return bytes;
    }
}

SqlResult OdbcStatement::read(const OdbcReading &reading, qsizetype rowCount, const std::stop_token &stop)
{
    const Fields &columns = reading.columns;
    TextRows rows(columns, parseServerText);
    while (!columns.isEmpty() && rows.rowCount() <= rowCount && call(SQLFetch, stop) != SQL_NO_DATA) {
        if (stop.stop_requested())
            throw statementStopped();
        for (auto column = SQLUSMALLINT(reading.skippedColumns); const Field &field : columns)
            rows.add(textOf(++column, field.type, reading));
    }
    const bool hasMore = rows.rowCount() > rowCount;
    return {.rows = rows.take(), .hasMore = hasMore};
}

} // namespace rowcall
