#pragma once

#include "model/workspace/workspace.h"
#include "views/documents/server_catalogs.h"

#include <QTimer>

namespace rowcall {

/// The workspace's warehouses as the window knows them. It keeps their catalogs up to date, and passes on
/// which tables have changed.
class Catalogs final : public QObject
{
    Q_OBJECT

public:
    explicit Catalogs(std::shared_ptr<Workspace> workspace);

    const Catalog &catalog(const QString &warehouse = localWarehouseId) const;
    ServerCatalogs &servers() { return m_servers; }
    /// The local one first.
    QStringList warehouseIds() const;
    Dialect dialectOf(const QString &warehouse) const;
    /// Whether the rows of `table` may differ after `changes` in `warehouse`.
    bool isAffected(const TableName &table, const QString &warehouse, const TableChanges &changes) const;

    /// Takes up new settings of the servers.
    void readSettings();
    /// For changes that Rowcall cannot know of, such as those of other programs.
    void reload(const QString &warehouse);
    void reloadAll();
    void dropRequests();

signals:
    void changed();
    void tablesChanged(const QString &warehouse, const rowcall::TableChanges &changes);
    void failed(const QString &message);

private:
    void collect(const QString &warehouse, const TableChanges &changes);
    void passOn();

    std::shared_ptr<Workspace> m_workspace;
    Catalog m_local;
    Request m_localRequest;
    ServerCatalogs m_servers;
    QMap<QString, TableChanges> m_collected; ///< By warehouse.
    QTimer m_pause;
};

} // namespace rowcall
