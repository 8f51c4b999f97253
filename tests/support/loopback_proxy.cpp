#include "tests/support/loopback_proxy.h"

#include <QTcpServer>
#include <QTcpSocket>

namespace rowcall::test {

LoopbackProxy::LoopbackProxy(int serverPort, qint64 bytesBeforeBreak)
    : m_bytesLeft(bytesBeforeBreak)
{
    auto *listener = new QTcpServer;
    listener->listen(QHostAddress::LocalHost);
    m_port = listener->serverPort();
    QObject::connect(listener, &QTcpServer::newConnection, listener, [this, listener, serverPort] {
        while (QTcpSocket *client = listener->nextPendingConnection())
            relay(client, serverPort);
    });
    QObject::connect(&m_thread, &QThread::finished, listener, &QObject::deleteLater);
    listener->moveToThread(&m_thread);
    m_thread.start();
}

LoopbackProxy::~LoopbackProxy()
{
    m_thread.quit();
    m_thread.wait();
}

void LoopbackProxy::relay(QTcpSocket *client, int serverPort)
{
    auto *server = new QTcpSocket(client->parent());
    server->connectToHost(QHostAddress::LocalHost, quint16(serverPort));
    QObject::connect(client, &QTcpSocket::readyRead, server,
                     [client, server] { server->write(client->readAll()); });
    QObject::connect(server, &QTcpSocket::readyRead, client, [this, client, server] {
        const QByteArray bytes = server->readAll();
        m_bytesLeft -= bytes.size();
        if (m_bytesLeft < 0 && !m_hasBroken.exchange(true))
            client->abort();
        else if (client->isOpen())
            client->write(bytes);
    });
    QObject::connect(client, &QTcpSocket::disconnected, server, &QTcpSocket::disconnectFromHost,
                     Qt::QueuedConnection);
    QObject::connect(server, &QTcpSocket::disconnected, client, &QTcpSocket::disconnectFromHost,
                     Qt::QueuedConnection);
}

} // namespace rowcall::test
