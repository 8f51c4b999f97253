#pragma once

#include "model/warehouse/server/qt_database.h"
#include "model/warehouse/server/server_settings.h"

#include <QDeadlineTimer>

#include <future>
#include <libpq-fe.h>

namespace rowcall {

struct PostgresResultDeleter
{
    void operator()(PGresult *result) const { PQclear(result); }
};

using PostgresResult = std::unique_ptr<PGresult, PostgresResultDeleter>;

/// A libpq connection: it sends, waits and cancels. No wait outlasts a stop request by long; a
/// server that ignores the cancel loses the connection.
class PostgresLink
{
public:
    PostgresLink(const ServerSettings &settings, const QString &password, const std::stop_token &stop);
    ~PostgresLink();
    Q_DISABLE_COPY_MOVE(PostgresLink)

    bool isOpen() const { return m_connection != nullptr; }
    bool isInTransaction() const;

    /// Drops what is unread, and calls one of libpq's PQsend functions through `call`.
    void send(const std::function<int(PGconn *)> &call);
    /// Like send(), but `call` may send many statements. Their rows come one by one, as after
    /// PQsetSingleRowMode.
    void sendTogether(const std::function<int(PGconn *)> &call);
    /// The next result of what was sent, or null after the last. A failure is thrown as a ServerError whose
    /// position counts the characters that were sent.
    PostgresResult next(const std::stop_token &stop);
    PostgresResult last(const std::stop_token &stop);
    /// After a COPY … TO STDOUT has begun: hands its next message to `sink`. False at its end, when next()
    /// tells how it went.
    bool takeCopyData(const std::function<void(QByteArrayView)> &sink, const std::stop_token &stop);
    /// SQL of Rowcall's own, without parameters.
    PostgresResult run(const QByteArray &sql, const std::stop_token &stop);

    /// Cancels the statement whose results are not all read.
    void dropRest() noexcept;
    /// Closes the connection unless what was sent is answered within `timeout`.
    void hurry(std::chrono::milliseconds timeout) { m_answerDeadline.setRemainingTime(timeout); }
    void close();

private:
    /// Cancels if that is wanted, and throws if the server has had long enough.
    void checkWaiting(const std::stop_token &stop);
    void waitForInput();
    PostgresResult receiveOne(const std::stop_token &stop);
    PostgresResult receive(const std::stop_token &stop);
    void cancel();
    [[noreturn]] void lose();

    std::shared_ptr<QtDatabase> m_database;
    PGconn *m_connection = nullptr;
    bool m_isBusy = false;
    bool m_isDropping = false;
    bool m_isCopying = false;
    std::future<void> m_cancel;
    QDeadlineTimer m_nextCancel;
    QDeadlineTimer m_answerDeadline{QDeadlineTimer::Forever};
};

} // namespace rowcall
