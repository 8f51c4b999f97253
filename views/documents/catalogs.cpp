#include "views/documents/catalogs.h"

#include "views/support/error_text.h"

namespace rowcall {

namespace {

// A loop over another job ends thousands of tasks a second, and reading tables that often would slow it.
constexpr int millisecondsBetweenReloadsInRun = 2000;

} // namespace

Catalogs::Catalogs(std::shared_ptr<Workspace> workspace)
    : m_workspace(std::move(workspace))
    , m_servers({m_workspace, &m_workspace->servers()})
{
    m_pause.setSingleShot(true);
    connect(&m_pause, &QTimer::timeout, this, &Catalogs::passOn);
    connect(&m_workspace->events(), &WorkspaceEvents::tablesChanged, this, &Catalogs::collect);
    connect(&m_workspace->history(), &History::runChanged, this, [this](const RunRecord &run) {
        if (!isActive(run.summary.status.state) && run.summary.parentId == 0)
            passOn();
    });
    connect(&m_servers, &ServerCatalogs::changed, this, &Catalogs::changed);
    connect(&m_servers, &ServerCatalogs::failed, this, &Catalogs::failed);
    reload(localWarehouseId);
}

const Catalog &Catalogs::catalog(const QString &warehouse) const
{
    return warehouse == localWarehouseId ? m_local : m_servers.stateOf(warehouse).catalog;
}

QStringList Catalogs::warehouseIds() const
{
    QStringList ids{localWarehouseId};
    for (const ServerSettings &server : m_servers.all())
        ids << server.id;
    return ids;
}

Dialect Catalogs::dialectOf(const QString &warehouse) const
{
    const auto server = std::ranges::find(m_servers.all(), warehouse, &ServerSettings::id);
    return server == m_servers.all().end() ? Dialect::DuckDb : server->dialect();
}

bool Catalogs::isAffected(const TableName &table, const QString &warehouse, const TableChanges &changes) const
{
    if (table.warehouse != warehouse)
        return false;
    // A view may read any table.
    const QList<CatalogEntry> &entries = catalog(warehouse).entries;
    const auto entry = std::ranges::find(entries, table, &CatalogEntry::name);
    return changes.includes(table.table) || entry == entries.end() || entry->isView;
}

void Catalogs::readSettings()
{
    for (const QString &id : m_servers.readSettings())
        emit tablesChanged(id, TableChanges::everything());
}

void Catalogs::reload(const QString &warehouse)
{
    m_collected[warehouse] = TableChanges::everything();
    passOn();
}

void Catalogs::reloadAll()
{
    m_workspace->servers().secrets().allowAsking();
    for (const QString &id : warehouseIds())
        reload(id);
}

void Catalogs::dropRequests()
{
    m_localRequest.drop();
    m_servers.dropRequests();
}

void Catalogs::collect(const QString &warehouse, const TableChanges &changes)
{
    m_collected[warehouse] |= changes;
    if (!m_pause.isActive())
        m_pause.start(m_workspace->engine().isBusy() ? millisecondsBetweenReloadsInRun : 0);
}

void Catalogs::passOn()
{
    m_pause.stop();
    const QMap<QString, TableChanges> collected = std::exchange(m_collected, {});
    for (const auto [warehouse, changes] : collected.asKeyValueRange()) {
        if (changes.changesCatalog && warehouse != localWarehouseId) {
            m_servers.refresh(warehouse);
        } else if (changes.changesCatalog) {
            m_localRequest.start(
                [workspace = m_workspace](const std::stop_token &stop) {
                    return workspace->warehouse(localWarehouseId).catalog(stop);
                },
                [this](const Catalog &catalog) {
                    if (std::exchange(m_local, catalog) != catalog)
                        emit changed();
                },
                [this](const Error &error) { emit failed(windowText(error)); });
        }
        emit tablesChanged(warehouse, changes);
    }
}

} // namespace rowcall
