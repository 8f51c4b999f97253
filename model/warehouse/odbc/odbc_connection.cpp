#include "model/warehouse/odbc/odbc_connection.h"

#include "model/data/value_text.h"
#include "model/sql/statement_effect.h"
#include "model/warehouse/odbc/odbc_catalog.h"
#include "model/warehouse/postgres/postgres_connection.h"
#include "model/warehouse/postgres/postgres_functions.h"
#include "model/warehouse/postgres/postgres_types.h"
#include "model/warehouse/server/abandonable_connection.h"
#include "model/warehouse/server/qt_database.h"
#include "model/warehouse/server/waiting.h"

#include <QRegularExpression>

#include <array>
#include <bit>

namespace rowcall {
namespace {

/// What QODBC turns back into the connection string: it puts DSN= before one that names no driver or server.
QString qtDatabaseName(QString connection, const QString &password)
{
    static const QRegularExpression dsn("(^|;)\\s*DSN\\s*=([^;]*)",
                                        QRegularExpression::CaseInsensitiveOption);
    if (!password.isEmpty())
        connection +=
            (connection.endsWith(';') ? "PWD={" : ";PWD={") + QString(password).replace('}', "}}") + '}';
    const QRegularExpressionMatch match = dsn.match(connection);
    if (!match.hasMatch() || connection.contains("DRIVER=", Qt::CaseInsensitive)
        || connection.contains("SERVER=", Qt::CaseInsensitive))
        return connection;
    connection.remove(match.capturedStart(), match.capturedLength());
    return match.captured(2).trimmed() + (connection.startsWith(';') ? "" : ";") + connection;
}

class OdbcConnection final : public ServerConnection
{
public:
    OdbcConnection(const ServerSettings &settings, const QString &password, const std::stop_token &stop)
        : m_database(std::make_shared<QtDatabase>("QODBC", "libqt6sql6-odbc"))
    {
        m_database->setDatabaseName(qtDatabaseName(settings.text("connection"), password));
        m_database->setConnectOptions(QString("SQL_ATTR_LOGIN_TIMEOUT=%1;SQL_ATTR_ODBC_VERSION=SQL_OV_ODBC3")
                                          .arg(connectTimeout.count()));
        QtDatabase::open(m_database, stop);
        m_handle = m_database->handle<SQLHDBC>();

        m_isPostgres = infoText(SQL_DBMS_NAME) == "PostgreSQL";
        if (infoText(SQL_DRIVER_NAME).startsWith("psqlodbca"))
            throw Error(Tr::tr("PostgreSQL's ANSI driver cannot pass all text. Choose its Unicode driver."));
        const QString quote = infoText(SQL_IDENTIFIER_QUOTE_CHAR).trimmed();
        const SQLUSMALLINT letterCase = infoNumber(SQL_IDENTIFIER_CASE);
        m_traits = {{quote.isEmpty() ? u'"' : quote.front(), letterCase == SQL_IC_LOWER   ? NameStyle::Lower
                                                             : letterCase == SQL_IC_UPPER ? NameStyle::Upper
                                                                                          : NameStyle::Kept},
                    m_isPostgres   ? "text"
                    : quote == "`" ? "char(255)"
                                   : "varchar(4000)",
                    infoNumber(SQL_TXN_CAPABLE) != SQL_TC_NONE,
                    m_isPostgres,
                    true,
                    m_isPostgres};
        if (m_isPostgres)
            firstValueOf(postgresSessionSettings(settings.timeZone), stop);
    }

    ~OdbcConnection() override
    {
        m_statement.reset();
        // ODBC refuses to disconnect in a transaction.
        OdbcConnection::rollBack();
    }

    Q_DISABLE_COPY_MOVE(OdbcConnection)

    Traits traits() const override { return m_traits; }
    bool isOpen() const override { return m_isOpen; }
    bool isInTransaction() const override { return m_holdsCommits || m_isInUsersTransaction; }

    void forgetPlans() override
    {
        m_preparedSql.clear();
        m_functions.forget();
    }

    bool renew(bool hasState, const std::stop_token &stop) override
    {
        try {
            forgetPlans();
            return !hasState && firstValueOf("SELECT 1", stop) == "1";
        } catch (const Error &) {
            return false;
        }
    }

    void begin(Access access, const std::stop_token &stop) override
    {
        m_statement.reset();
        setAttribute(SQL_ATTR_AUTOCOMMIT, SQL_AUTOCOMMIT_OFF);
        m_holdsCommits = true;
        // ODBC's own read-only mode is only a hint. Elsewhere the rollback has to do.
        if (access == Access::ReadOnly && m_isPostgres)
            watchingForLoss([&] { return firstValueOf("SET TRANSACTION READ ONLY", stop); });
    }

    void commit(const std::stop_token &) override
    {
        watchingForLoss([this] { endTransaction(SQL_COMMIT); });
    }

    void rollBack() override
    {
        try {
            if (std::exchange(m_isInUsersTransaction, false))
                firstValueOf("ROLLBACK", {});
            if (m_holdsCommits)
                endTransaction(SQL_ROLLBACK);
        } catch (const Error &) {
            m_isOpen = false;
        }
    }

    SqlResult start(const ServerStatement &statement, const Extent &extent,
                    const std::stop_token &stop) override
    {
        return watchingForLoss([&] {
            const QString sql = rendered(statement, {}, {});
            if (!m_statement || sql != m_preparedSql) {
                prepareToRun(statement, stop);
                m_preparedSql = sql;
            }
            const qint64 changedRows = m_statement->execute(sql, parametersOf(statement), stop);
            const Token &verb = statement.statement.at(0);
            if (effectOf(statement.statement).controlsTransaction)
                m_isInUsersTransaction = beginsTransaction(statement.statement);
            if (!m_areColumnsCast)
                m_columns = inSessionsZone(m_statement->columns(), stop);
            SqlResult result = m_statement->read(m_columns, extent.rows, stop);
            if (changedRows >= 0 && verb.isOneOf({"insert", "update", "delete", "merge"}))
                result.changedRows = changedRows;
            // Some drivers allow one open result at a time.
            if (!result.hasMore || !extent.continues)
                m_statement->call([](SQLHSTMT handle) { return SQLFreeStmt(handle, SQL_CLOSE); });
            return result;
        });
    }

    SqlResult fetch(qsizetype rows, const std::stop_token &stop) override
    {
        return watchingForLoss([&] { return m_statement->read(m_columns, rows, stop); });
    }

    QList<Type> typesOfMarkers(const ServerStatement &statement, const QList<size_t> &asked,
                               const std::stop_token &stop) override
    {
        QList<Type> places;
        try {
            prepare(statement, asked, stop);
            for (const size_t index : asked)
                places << m_statement->typeOfParameter(index);
        } catch (const ServerError &) {
            places.fill(Type(), asked.size());
        }
        return places;
    }

    bool hasHiddenEffects(const Statement &statement, const std::stop_token &stop) override
    {
        if (m_isPostgres) {
            return watchingForLoss([&] {
                return m_functions.mayHaveEffects(
                    statement, [&](const QString &sql) { return !firstValueOf(sql, stop).isEmpty(); });
            });
        }
        // Temporary tables and variables, as some databases spell them.
        return std::ranges::any_of(statement.tokens,
                                   [](const Token &token) { return token.isOneOf({"#", "@"}); });
    }

    Catalog catalog(const QStringList &name, const std::stop_token &stop) override
    {
        Catalog catalog{.entries = readOdbcTables(m_handle, name.value(name.size() - 1), stop)};
        // ODBC does not say where a name without a schema is looked for, so that is known only if there is no
        // choice.
        const TableName first = catalog.entries.value(0).name;
        const bool hasChoice = std::ranges::any_of(catalog.entries, [&first](const CatalogEntry &entry) {
            return entry.name.schema != first.schema;
        });
        catalog.defaultCatalog = first.catalog;
        catalog.defaultSchema = m_isPostgres ? firstValueOf("SELECT current_schema()", stop)
                                : hasChoice  ? QString()
                                             : first.schema;
        return catalog;
    }

private:
    QString infoText(SQLUSMALLINT item) const
    {
        std::array<SQLWCHAR, 256> text{};
        SQLSMALLINT length = 0;
        SQLGetInfoW(m_handle, item, text.data(), sizeof text - sizeof(SQLWCHAR), &length);
        return QStringView(text.data()).toString();
    }

    SQLUSMALLINT infoNumber(SQLUSMALLINT item) const
    {
        SQLUSMALLINT number = 0;
        SQLGetInfoW(m_handle, item, &number, sizeof number, nullptr);
        return number;
    }

    void setAttribute(SQLINTEGER attribute, SQLULEN value)
    {
        if (!SQL_SUCCEEDED(
                SQLSetConnectAttrW(m_handle, attribute, std::bit_cast<SQLPOINTER>(value), SQL_IS_UINTEGER)))
            throw odbcError(SQL_HANDLE_DBC, m_handle);
    }

    void endTransaction(SQLSMALLINT completion)
    {
        m_statement.reset();
        if (!SQL_SUCCEEDED(SQLEndTran(SQL_HANDLE_DBC, m_handle, completion)))
            throw odbcError(SQL_HANDLE_DBC, m_handle);
        m_holdsCommits = false;
        setAttribute(SQL_ATTR_AUTOCOMMIT, SQL_AUTOCOMMIT_ON);
    }

    QString firstValueOf(const QString &sql, const std::stop_token &stop)
    {
        OdbcStatement statement(m_handle);
        statement.execute(sql, {}, stop);
        const RowSet rows = statement.read(statement.columns(), 0, stop).rows;
        return rows.rowCount() == 0 ? QString() : toText(rows.cell(0, 0));
    }

    template <typename Work>
    std::invoke_result_t<Work> watchingForLoss(Work work)
    {
        try {
            return work();
        } catch (const ServerError &error) {
            forgetPlans();
            SQLUINTEGER isDead = SQL_CD_FALSE;
            SQLGetConnectAttrW(m_handle, SQL_ATTR_CONNECTION_DEAD, &isDead, 0, nullptr);
            if (isDead == SQL_CD_FALSE && !error.state().startsWith("08") && !error.state().startsWith("57P"))
                throw;
            m_isOpen = false;
            throw connectionLost(error.message());
        }
    }

    /// PostgreSQL's driver leaves parameters untyped, so there they are sent as text and cast, except for
    /// those that are `open`.
    QString rendered(const ServerStatement &statement, const QList<size_t> &open,
                     const QList<size_t> &asText) const
    {
        const auto spell = [&](size_t index) -> QString {
            const bool isCast = m_isPostgres && !open.contains(index);
            const QString type = asText.contains(index) ? "text"
                                 : isCast               ? postgresTypeOf(statement.values[index].type()).name
                                                        : QString();
            return type.isEmpty() ? "?" : "CAST(CAST(? AS text) AS " + type + ')';
        };
        return statement.render(spell).text();
    }

    /// A failure leaves an open transaction usable.
    void prepare(const ServerStatement &statement, const QList<size_t> &open, const std::stop_token &stop,
                 QList<size_t> asText = {})
    {
        m_preparedSql.clear();
        m_statement.emplace(m_handle);
        if (statement.values.empty() && !(m_isPostgres && isPlainQuery(statement.statement)))
            return;
        const bool isGuarded = m_isPostgres && isInTransaction();
        if (isGuarded)
            firstValueOf("SAVEPOINT rowcall_prepare", stop);
        try {
            m_statement->prepare(rendered(statement, open, asText), stop);
            // Only this makes the driver show the statement to the server.
            if (m_isPostgres)
                m_statement->columns();
        } catch (const ServerError &error) {
            if (isGuarded)
                firstValueOf("ROLLBACK TO rowcall_prepare; RELEASE rowcall_prepare", {});
            const qsizetype untyped = untypedParameterIn(error);
            if (untyped < 0 || asText.contains(size_t(untyped)))
                throw;
            prepare(statement, open, stop, asText << untyped);
            return;
        }
        if (isGuarded)
            firstValueOf("RELEASE rowcall_prepare", stop);
    }

    /// PostgreSQL's driver garbles infinite dates, those outside the years 1 to 9999, and offsets. As text
    /// they pass.
    void prepareToRun(const ServerStatement &statement, const std::stop_token &stop)
    {
        if (std::ranges::any_of(statement.statement.tokens, [](const Token &token) { return token.is("?"); }))
            throw Error(
                Tr::tr("ODBC takes ? for a parameter. Use a :name marker, or the operator's function."));
        m_areColumnsCast = false;
        prepare(statement, {}, stop);
        if (!m_isPostgres || !isPlainQuery(statement.statement))
            return;
        m_columns = m_statement->columns();
        QStringList names;
        QStringList items;
        for (const Field &column : std::as_const(m_columns)) {
            const bool isCast = column.type.isDateOrTimestamp();
            m_areColumnsCast |= isCast;
            names << 'c' + QString::number(names.size());
            items << names.last() + (isCast ? "::text" : "");
        }
        if (m_areColumnsCast)
            prepare({statement.statement.within("SELECT " + items.join(", ") + " FROM (",
                                                ") AS given (" + names.join(", ") + ')'),
                     statement.values},
                    {}, stop);
    }

    Values parametersOf(const ServerStatement &statement) const
    {
        Values values = statement.values;
        for (Value &value : values) {
            if (m_isPostgres)
                value = value.isNull() ? Value() : Value::fromBytes(Type(Kind::Text), toPostgresText(value));
        }
        return values;
    }

    /// For the rows that a write returns, PostgreSQL's driver drops the offset. If the user has left UTC,
    /// only the time on that clock is known.
    Fields inSessionsZone(Fields columns, const std::stop_token &stop)
    {
        const auto hasZone = [](const Field &column) { return column.type.kind() == Kind::TimestampTz; };
        if (m_isPostgres && std::ranges::any_of(columns, hasZone)
            && firstValueOf("SHOW TimeZone", stop) != "UTC") {
            for (Field &column : columns)
                column.type = hasZone(column) ? Type(Kind::Timestamp) : column.type;
        }
        return columns;
    }

    std::shared_ptr<QtDatabase> m_database;
    SQLHDBC m_handle = SQL_NULL_HDBC;
    Traits m_traits;
    bool m_isPostgres = false;
    bool m_isOpen = true;
    bool m_holdsCommits = false;
    bool m_isInUsersTransaction = false;
    std::optional<OdbcStatement> m_statement;
    QString m_preparedSql;
    Fields m_columns;
    bool m_areColumnsCast = false;
    PostgresFunctions m_functions;
};

} // namespace

ServerKind odbcKind()
{
    return {.type = "odbc",
            .label = "ODBC",
            .settings = {{"connection", Tr::tr("Connection string"), "DSN=sales;UID=analyst"}},
            .secretLabel = Tr::tr("Password"),
            .inlineSecret = R"((?<![^;])\s*(?:PWD|Password)\s*=\s*(?<secret>\{(?:[^}]|\}\})*\}|[^;]*);?)",
            .makeConnector = []() -> ServerKind::Connector {
                return
                    [](const ServerSettings &settings, const QString &password, const std::stop_token &stop) {
                        return abandonable(std::make_shared<OdbcConnection>(settings, password, stop));
                    };
            }};
}

} // namespace rowcall
