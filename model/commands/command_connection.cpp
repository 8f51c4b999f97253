#include "model/commands/command_connection.h"

#include <QTimer>

namespace rowcall {
namespace {

constexpr qint64 maxBacklog = 4'000'000;
constexpr auto closingTimeout = std::chrono::seconds(2);

} // namespace

CommandConnection::CommandConnection(QLocalSocket *socket, CommandHandler handler)
    : m_socket(socket)
    , m_handler(std::move(handler))
{
    socket->setParent(this);
    connect(socket, &QLocalSocket::readyRead, this, &CommandConnection::readFrames);
    connect(socket, &QLocalSocket::bytesWritten, this, &CommandConnection::noteBacklog);
    connect(socket, &QLocalSocket::disconnected, this, [this] {
        m_stop.request_stop();
        noteBacklog();
        finishIfDone();
    });
}

void CommandConnection::close(bool interrupts)
{
    if (interrupts)
        m_stop.request_stop();
    if (interrupts || !m_worker) {
        QTimer::singleShot(closingTimeout, this, [this, interrupts] {
            if (interrupts || !m_worker)
                m_socket->abort();
        });
    }
}

void CommandConnection::readFrames()
{
    while (const std::optional<CommandFrame> frame = CommandFrame::readFrom(*m_socket)) {
        if (frame->kind == CommandFrame::Interrupt)
            m_stop.request_stop();
        else if (frame->kind == CommandFrame::Request && !m_worker)
            start(frame->content.toMap());
    }
}

void CommandConnection::start(const QVariantMap &request)
{
    // Said before anything runs, so that the other side never sends a command twice.
    CommandFrame{CommandFrame::Accepted}.writeTo(*m_socket);
    m_isWorking = true;
    m_socket->flush();
    m_worker = QThread::create([this, request] {
        m_status = m_handler(
            request, [this](Stream stream, const QByteArray &bytes) { send(stream, bytes); },
            m_stop.get_token());
    });
    m_worker->setParent(this);
    connect(m_worker, &QThread::finished, this, [this] {
        m_worker->wait();
        if (m_socket->state() == QLocalSocket::ConnectedState) {
            CommandFrame{CommandFrame::Exit, m_status}.writeTo(*m_socket);
            m_socket->disconnectFromServer();
        }
        m_isWorking = false;
        finishIfDone();
    });
    m_worker->start();
}

void CommandConnection::send(Stream stream, const QByteArray &bytes)
{
    std::unique_lock lock(m_mutex);
    m_backlogShrank.wait(lock, [this] { return m_posted + m_buffered < maxBacklog; });
    m_posted += bytes.size();
    QMetaObject::invokeMethod(this, [this, stream, bytes] {
        if (m_socket->state() == QLocalSocket::ConnectedState)
            CommandFrame{stream == Stream::Output ? CommandFrame::Output : CommandFrame::Message, bytes}
                .writeTo(*m_socket);
        {
            const std::lock_guard posting(m_mutex);
            m_posted -= bytes.size();
        }
        noteBacklog();
    });
}

void CommandConnection::noteBacklog()
{
    const std::lock_guard lock(m_mutex);
    m_buffered = m_socket->state() == QLocalSocket::ConnectedState ? m_socket->bytesToWrite() : 0;
    m_backlogShrank.notify_all();
}

void CommandConnection::finishIfDone()
{
    if (!m_isWorking && m_socket->state() == QLocalSocket::UnconnectedState)
        emit finished();
}

} // namespace rowcall
