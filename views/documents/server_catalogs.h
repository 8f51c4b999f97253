#pragma once

#include "model/workspace/server_directory.h"
#include "views/support/background.h"

namespace rowcall {

/// The outside warehouses as the window knows them. A server is contacted for its catalog only once somebody
/// wants to see that, since connecting can be slow, and can start a cluster that costs money.
class ServerCatalogs final : public QObject
{
    Q_OBJECT

public:
    struct State
    {
        Catalog catalog;
        QString error;
        bool isLoaded = false;
    };

    explicit ServerCatalogs(std::shared_ptr<ServerDirectory> directory);

    const QList<ServerSettings> &all() const { return m_servers; }
    /// Null if there is no such server, or Rowcall does not know its type.
    const ServerKind *kindOf(const QString &id) const;
    const State &stateOf(const QString &id) const;

    /// Starts reading a server's catalog, unless that has been done.
    void want(const QString &id);
    /// Gives the ids of the servers whose settings have changed or gone since the last call.
    QStringList readSettings();
    /// Reads a server's catalog again, if it is wanted.
    void refresh(const QString &id);
    void dropRequests();

signals:
    void changed();
    void failed(const QString &message);

private:
    struct Wanted
    {
        State state;
        Request request;
    };

    void read(const QString &id, Wanted &wanted);

    std::shared_ptr<ServerDirectory> m_directory;
    QList<ServerSettings> m_servers;
    std::map<QString, Wanted> m_wanted;
};

} // namespace rowcall
