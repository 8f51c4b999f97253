#include "views/documents/server_catalogs.h"

#include "views/support/error_text.h"

namespace rowcall {

ServerCatalogs::ServerCatalogs(std::shared_ptr<ServerDirectory> directory)
    : m_directory(std::move(directory))
    , m_servers(m_directory->all())
{
}

const ServerKind *ServerCatalogs::kindOf(const QString &id) const
{
    const auto found = std::ranges::find(m_servers, id, &ServerSettings::id);
    return found == m_servers.end() ? nullptr : found->knownKind();
}

const ServerCatalogs::State &ServerCatalogs::stateOf(const QString &id) const
{
    static const State unread;
    const auto found = m_wanted.find(id);
    return found == m_wanted.end() ? unread : found->second.state;
}

void ServerCatalogs::want(const QString &id)
{
    if (id != localWarehouseId && !m_wanted.contains(id))
        read(id, m_wanted[id]);
}

void ServerCatalogs::read(const QString &id, Wanted &wanted)
{
    const auto show = [this, &wanted](const Catalog &catalog, const QString &error) {
        const State before = std::exchange(wanted.state, {catalog, error, true});
        if (!before.isLoaded || before.error != error || before.catalog != catalog)
            emit changed();
        if (!error.isEmpty() && before.error != error)
            emit failed(error);
    };
    try {
        const std::shared_ptr<ServerWarehouse> warehouse(m_directory, &m_directory->warehouse(id));
        wanted.request.start([warehouse](const std::stop_token &stop) { return warehouse->catalog(stop); },
                             [show](const Catalog &catalog) { show(catalog, {}); },
                             [show](const Error &error) { show({}, windowText(error)); });
    } catch (const Error &error) {
        wanted.request.drop();
        // Not at once, because whoever wants the catalog may be in the middle of showing it.
        QMetaObject::invokeMethod(this, [show, error] { show({}, windowText(error)); }, Qt::QueuedConnection);
    }
}

QStringList ServerCatalogs::readSettings()
{
    const QList<ServerSettings> before = std::exchange(m_servers, m_directory->all());
    QStringList changedIds;
    for (const ServerSettings &server : before + m_servers) {
        if (before.contains(server) != m_servers.contains(server) && !changedIds.contains(server.id))
            changedIds << server.id;
    }
    for (const ServerSettings &server : std::as_const(m_servers)) {
        if (changedIds.contains(server.id) && m_wanted.contains(server.id)) {
            m_wanted[server.id].state = {};
            read(server.id, m_wanted[server.id]);
        }
    }
    return changedIds;
}

void ServerCatalogs::refresh(const QString &id)
{
    const auto found = m_wanted.find(id);
    if (found == m_wanted.end())
        return;
    Wanted &wanted = found->second;
    if (!wanted.state.error.isEmpty())
        wanted.state = {};
    read(id, wanted);
    emit changed();
}

void ServerCatalogs::dropRequests()
{
    for (auto &[id, wanted] : m_wanted)
        wanted.request.drop();
}

} // namespace rowcall
