#include "model/commands/command_server.h"

#include "model/commands/command_connection.h"

#include <QLocalServer>
#include <QUuid>

namespace rowcall {

CommandServer::CommandServer(FolderLock &lock, CommandHandler handler)
    : m_lock(lock)
    , m_handler(std::move(handler))
{
    m_thread.setObjectName("commands");
    m_context.moveToThread(&m_thread);
    m_thread.start();
    QMetaObject::invokeMethod(&m_context, [this] { listen(); });
}

CommandServer::~CommandServer()
{
    stopListening(true);
}

void CommandServer::finish()
{
    stopListening(false);
}

void CommandServer::listen()
{
    m_listener = new QLocalServer;
    m_listener->setSocketOptions(QLocalServer::UserAccessOption);
    connect(m_listener, &QLocalServer::newConnection, &m_context, [this] {
        while (QLocalSocket *socket = m_listener->nextPendingConnection())
            accept(socket);
    });
    // Without a socket, other commands wait for the lock.
    if (m_listener->listen("rowcall-" + QUuid::createUuid().toString(QUuid::Id128)))
        m_lock.publish(m_listener->fullServerName());
}

void CommandServer::accept(QLocalSocket *socket)
{
    auto *connection = new CommandConnection(socket, m_handler);
    m_connections << connection;
    ++m_commandCount;
    connect(connection, &CommandConnection::finished, &m_context, [this, connection] {
        m_connections.removeOne(connection);
        connection->deleteLater();
        --m_commandCount;
        quitIfDone();
    });
}

void CommandServer::stopListening(bool interrupts)
{
    QMetaObject::invokeMethod(&m_context, [this, interrupts] {
        m_lock.publish({});
        delete std::exchange(m_listener, nullptr);
        for (CommandConnection *connection : std::as_const(m_connections))
            connection->close(interrupts);
        quitIfDone();
    });
    m_thread.wait();
}

void CommandServer::quitIfDone()
{
    if (!m_listener && m_connections.isEmpty())
        m_thread.quit();
}

} // namespace rowcall
