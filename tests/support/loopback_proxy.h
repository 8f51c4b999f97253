#pragma once

#include <QThread>

#include <atomic>

class QTcpSocket;

namespace rowcall::test {

/// Passes connections on to a loopback port, and breaks one of them once. It has a thread of its own.
class LoopbackProxy
{
public:
    /// The break comes when the server has sent `bytesBeforeBreak` in all.
    LoopbackProxy(int serverPort, qint64 bytesBeforeBreak);
    ~LoopbackProxy();
    Q_DISABLE_COPY_MOVE(LoopbackProxy)

    int port() const { return m_port; }
    bool hasBroken() const { return m_hasBroken; }

private:
    void relay(QTcpSocket *client, int serverPort);

    QThread m_thread;
    int m_port = 0;
    qint64 m_bytesLeft;
    std::atomic<bool> m_hasBroken = false;
};

} // namespace rowcall::test
