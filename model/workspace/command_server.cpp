#include "model/workspace/command_server.h"

#include "model/workspace/command_guest.h"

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
            welcome(socket);
    });
    // Without a socket, other commands wait for the lock.
    if (m_listener->listen("rowcall-" + QUuid::createUuid().toString(QUuid::Id128)))
        m_lock.publish(m_listener->fullServerName());
}

void CommandServer::welcome(QLocalSocket *socket)
{
    auto *guest = new CommandGuest(socket, m_handler);
    m_guests << guest;
    ++m_commandCount;
    connect(guest, &CommandGuest::left, &m_context, [this, guest] {
        m_guests.removeOne(guest);
        guest->deleteLater();
        --m_commandCount;
        emit commandEnded();
        quitIfDone();
    });
}

void CommandServer::stopListening(bool interrupts)
{
    QMetaObject::invokeMethod(&m_context, [this, interrupts] {
        m_lock.publish({});
        delete std::exchange(m_listener, nullptr);
        for (CommandGuest *guest : std::as_const(m_guests))
            guest->showOut(interrupts);
        quitIfDone();
    });
    m_thread.wait();
}

void CommandServer::quitIfDone()
{
    if (!m_listener && m_guests.isEmpty())
        m_thread.quit();
}

} // namespace rowcall
