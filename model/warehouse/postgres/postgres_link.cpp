#include "model/warehouse/postgres/postgres_link.h"

#include "model/platform/sockets.h"
#include "model/warehouse/postgres/postgres_types.h"
#include "model/warehouse/server/waiting.h"

#include <array>
#include <thread>

namespace rowcall {
namespace {

constexpr std::chrono::milliseconds cancelInterval(100);

ServerError errorOfResult(const PGresult *result)
{
    const auto field = [result](int code) { return QString::fromUtf8(PQresultErrorField(result, code)); };
    QStringList lines{field(PG_DIAG_MESSAGE_PRIMARY), field(PG_DIAG_MESSAGE_DETAIL),
                      field(PG_DIAG_MESSAGE_HINT)};
    lines.removeAll(QString());
    const QString state = field(PG_DIAG_SQLSTATE);
    if (state == "42P02")
        lines << Tr::tr("This kind of statement cannot take markers, except inside IDENTIFIER().");
    return {lines.join('\n'), state, field(PG_DIAG_STATEMENT_POSITION).toLongLong() - 1};
}

QString rootCertificateOption(const ServerSettings &settings)
{
    QString path = settings.text("sslrootcert");
    if (path.isEmpty())
        return {};
    // With "prefer", libpq answers a certificate that does not match by going on without TLS.
    if (!settings.text("sslmode").startsWith("verify"))
        throw Error(Tr::tr("A root certificate needs TLS (\"sslmode\") set to verify-ca or verify-full."));
    // Qt Sql turns each semicolon into a space.
    if (path.contains(';'))
        throw Error(Tr::tr("The path of the root certificate cannot hold a semicolon."));
    return ";sslrootcert='" + path.replace('\\', "\\\\").replace('\'', "\\'") + '\'';
}

} // namespace

PostgresLink::PostgresLink(const ServerSettings &settings, const QString &password,
                           const std::stop_token &stop)
    : m_database(std::make_shared<QtDatabase>("QPSQL", "libqt6sql6-psql"))
{
    m_database->setHostName(settings.text("host"));
    m_database->setPort(settings.text("port").isEmpty() ? -1 : settings.text("port").toInt());
    m_database->setDatabaseName(settings.text("database"));
    m_database->setUserName(settings.text("user"));
    m_database->setPassword(password);
    // The keepalives notice within half a minute that a network has gone silent.
    QString options = QString("connect_timeout=%1;application_name=Rowcall;client_encoding=UTF8;keepalives_"
                              "idle=10;keepalives_interval=5;"
                              "keepalives_count=3;tcp_user_timeout=25000")
                          .arg(connectTimeout.count());
    if (!settings.text("sslmode").isEmpty())
        options += ";sslmode=" + settings.text("sslmode");
    m_database->setConnectOptions(options + rootCertificateOption(settings));
    QtDatabase::open(m_database, stop);
    m_connection = m_database->handle<PGconn *>();
    PQsetNoticeProcessor(m_connection, [](void *, const char *) {}, nullptr);
}

PostgresLink::~PostgresLink()
{
    // The server would notice the closed connection only when it next has something to send.
    if (m_connection && m_isBusy)
        cancel();
}

void PostgresLink::close()
{
    m_connection = nullptr;
    m_database.reset();
    m_isBusy = false;
    m_isCopying = false;
}

void PostgresLink::lose()
{
    const QString cause =
        m_connection ? QString::fromUtf8(PQerrorMessage(m_connection)).section('\n', 0, 0) : QString();
    close();
    throw connectionLost(cause);
}

bool PostgresLink::isInTransaction() const
{
    const PGTransactionStatusType status = PQtransactionStatus(m_connection);
    return status == PQTRANS_INTRANS || status == PQTRANS_INERROR;
}

void PostgresLink::send(const std::function<int(PGconn *)> &call)
{
    dropRest();
    if (PQstatus(m_connection) == CONNECTION_OK
        && qstrcmp(pg_encoding_to_char(PQclientEncoding(m_connection)), "UTF8") != 0) {
        close();
        throw encodingWasChanged();
    }
    if (!m_connection || call(m_connection) == 0)
        lose();
    m_isBusy = true;
    m_answerDeadline = QDeadlineTimer::Forever;
}

void PostgresLink::sendTogether(const std::function<int(PGconn *)> &call)
{
    send([&call](PGconn *connection) {
        return PQenterPipelineMode(connection) != 0 && call(connection) != 0
               && PQpipelineSync(connection) != 0;
    });
    PQsetSingleRowMode(m_connection);
}

void PostgresLink::cancel()
{
    // A cancel that arrives before its statement is lost, so it is repeated.
    const bool isUnderWay =
        m_cancel.valid() && m_cancel.wait_for(std::chrono::seconds(0)) != std::future_status::ready;
    if (isUnderWay || !m_nextCancel.hasExpired())
        return;
    m_nextCancel.setRemainingTime(cancelInterval);
    m_answerDeadline = std::min(m_answerDeadline, QDeadlineTimer(stopTimeout));
    // PQcancel blocks for as long as the server is silent. It shares nothing, so its thread can be left.
    std::packaged_task<void()> request([target = PQgetCancel(m_connection)] {
        std::array<char, 256> failure{};
        PQcancel(target, failure.data(), failure.size());
        PQfreeCancel(target);
    });
    m_cancel = request.get_future();
    std::thread(std::move(request)).detach();
}

void PostgresLink::checkWaiting(const std::stop_token &stop)
{
    if (!m_connection)
        lose();
    if (stop.stop_requested() || m_isDropping)
        cancel();
    if (!m_answerDeadline.isForever() && m_answerDeadline.hasExpired()) {
        close();
        throw connectionLost(Tr::tr("The server does not answer."));
    }
}

void PostgresLink::waitForInput()
{
    if (waitUntilReadable(PQsocket(m_connection), waitStep) && PQconsumeInput(m_connection) == 0)
        lose();
}

bool PostgresLink::takeCopyData(const std::function<void(QByteArrayView)> &sink, const std::stop_token &stop)
{
    while (m_isCopying) {
        char *data = nullptr;
        const int size = PQgetCopyData(m_connection, &data, 1);
        if (size > 0) {
            const std::unique_ptr<char, void (*)(void *)> owner(data, PQfreemem);
            sink({data, size});
            return true;
        }
        m_isCopying = size == 0;
        if (size < -1)
            lose();
        checkWaiting(stop);
        if (m_isCopying)
            waitForInput();
    }
    return false;
}

PostgresResult PostgresLink::receiveOne(const std::stop_token &stop)
{
    while (takeCopyData([](QByteArrayView) {}, stop)) {
    }
    for (checkWaiting(stop); PQisBusy(m_connection) != 0; checkWaiting(stop))
        waitForInput();
    PostgresResult result(PQgetResult(m_connection));
    m_isCopying = result && PQresultStatus(result.get()) == PGRES_COPY_OUT;
    return result;
}

PostgresResult PostgresLink::receive(const std::stop_token &stop)
{
    PostgresResult result = receiveOne(stop);
    // In a pipeline a null only parts two statements.
    if (!result && PQpipelineStatus(m_connection) != PQ_PIPELINE_OFF) {
        PQsetSingleRowMode(m_connection);
        result = receiveOne(stop);
    }
    if (result && PQresultStatus(result.get()) == PGRES_PIPELINE_SYNC) {
        PQexitPipelineMode(m_connection);
        result.reset();
    }
    m_isBusy = result != nullptr;
    // A cancel that is still on its way would hit the next statement.
    if (!m_isBusy && m_cancel.valid()
        && std::exchange(m_cancel, {}).wait_for(stopTimeout) != std::future_status::ready)
        close();
    if (!m_isBusy)
        m_nextCancel = {};
    return result;
}

PostgresResult PostgresLink::next(const std::stop_token &stop)
{
    PostgresResult result = m_isBusy ? receive(stop) : nullptr;
    const ExecStatusType status = result ? PQresultStatus(result.get()) : PGRES_COMMAND_OK;
    if (status != PGRES_FATAL_ERROR)
        return result;
    if (PQstatus(m_connection) == CONNECTION_BAD)
        lose();
    if (qstrcmp(PQresultErrorField(result.get(), PG_DIAG_SEVERITY_NONLOCALIZED), "ERROR") != 0) {
        close();
        throw connectionLost(errorOfResult(result.get()).message());
    }
    while (receive(stop)) {
    }
    throw errorOfResult(result.get());
}

PostgresResult PostgresLink::last(const std::stop_token &stop)
{
    PostgresResult last;
    while (PostgresResult result = next(stop))
        last = std::move(result);
    return last;
}

PostgresResult PostgresLink::run(const QByteArray &sql, const std::stop_token &stop)
{
    send([&sql](PGconn *connection) { return PQsendQuery(connection, sql.constData()); });
    return last(stop);
}

void PostgresLink::dropRest() noexcept
{
    m_isDropping = true;
    // Megabytes of rows may be on their way already, so a server that is still sending gets more time.
    const QDeadlineTimer limit = std::min(m_answerDeadline, QDeadlineTimer(connectTimeout));
    try {
        while (m_isBusy) {
            m_answerDeadline = std::min(limit, QDeadlineTimer(stopTimeout));
            receive({});
        }
    } catch (const Error &) {
        close();
    }
    m_isDropping = false;
}

} // namespace rowcall
