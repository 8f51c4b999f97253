#pragma once

#include "model/workspace/item_files.h"
#include "model/workspace/workspace.h"

#include <QFileSystemWatcher>
#include <QTimer>

namespace rowcall {

/// Lists the workspace's jobs, queries and notebooks, and follows what other programs do to its files.
class WorkspaceFiles final : public QObject
{
    Q_OBJECT

public:
    explicit WorkspaceFiles(Workspace &workspace);

    const QStringList &jobKeys() const { return m_listing.jobKeys; }
    /// Of the queries or of the notebooks.
    QStringList codePaths(Item::Kind kind) const { return m_listing.codePaths.value(kind); }

    /// Also notices changes to the content of this file.
    void watch(const QString &path);
    /// Looks at the folder now.
    void refresh();

signals:
    /// The content of a watched file may have changed.
    void touched();
    /// Files or warehouses have come, gone or been renamed, or a warehouse has other settings.
    void changed();

private:
    struct Listing
    {
        QStringList jobKeys;
        QMap<Item::Kind, QStringList> codePaths;
        QList<ServerSettings> servers;

        bool operator==(const Listing &) const = default;
    };

    void renewWatches();

    Workspace &m_workspace;
    Listing m_listing;
    QSet<QString> m_watchedFiles;
    QFileSystemWatcher m_watcher;
    QTimer m_pause;
};

} // namespace rowcall
