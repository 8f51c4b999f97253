#pragma once

#include "model/commands/command_protocol.h"

#include <QThread>

#include <condition_variable>

namespace rowcall {

/// One connection to the command server, with the thread that carries out its command.
class CommandConnection final : public QObject
{
    Q_OBJECT

public:
    /// Takes over `socket`.
    CommandConnection(QLocalSocket *socket, CommandHandler handler);

    /// The server is closing. With `interrupts`, it waits neither for the command nor long for a slow reader.
    void close(bool interrupts);

signals:
    /// The command has ended and the connection is closed.
    void finished();

private:
    void readFrames();
    void start(const QVariantMap &request);
    /// For the command's thread. Waits while the other side is far behind with reading.
    void send(Stream stream, const QByteArray &bytes);
    void noteBacklog();
    void finishIfDone();

    QLocalSocket *m_socket;
    CommandHandler m_handler;
    QThread *m_worker = nullptr;
    bool m_isWorking = false;
    int m_status = 0;
    std::stop_source m_stop;
    std::mutex m_mutex;
    std::condition_variable m_backlogShrank;
    qint64 m_posted = 0;   ///< Bytes on their way to the socket.
    qint64 m_buffered = 0; ///< Bytes in the socket.
};

} // namespace rowcall
