#pragma once

#include "model/commands/command_protocol.h"
#include "model/workspace/folder_lock.h"

#include <QThread>

class QLocalServer;

namespace rowcall {

class CommandConnection;

/// Carries out the commands of other processes that find the workspace held, over a socket that only this
/// user can reach. It has a thread of its own, and one for each command.
class CommandServer final : public QObject
{
    Q_OBJECT

public:
    CommandServer(FolderLock &lock, CommandHandler handler);
    /// Interrupts the commands that are going, and waits for them.
    ~CommandServer() override;

    /// Takes no more commands, and waits for those that are going.
    void finish();
    bool isBusy() const { return m_commandCount > 0; }

private:
    void listen();
    void accept(QLocalSocket *socket);
    void stopListening(bool interrupts);
    void quitIfDone();

    FolderLock &m_lock;
    CommandHandler m_handler;
    QThread m_thread;
    QObject m_context; ///< Lives on m_thread, with the two below.
    QLocalServer *m_listener = nullptr;
    QList<CommandConnection *> m_connections;
    std::atomic<int> m_commandCount = 0;
};

} // namespace rowcall
