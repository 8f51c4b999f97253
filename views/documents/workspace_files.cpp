#include "views/documents/workspace_files.h"

namespace rowcall {

WorkspaceFiles::WorkspaceFiles(Workspace &workspace)
    : m_workspace(workspace)
{
    // Editors write a file in several steps.
    m_pause.setSingleShot(true);
    m_pause.setInterval(100);
    connect(&m_pause, &QTimer::timeout, this, &WorkspaceFiles::refresh);
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, &m_pause, qOverload<>(&QTimer::start));
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, &m_pause, qOverload<>(&QTimer::start));
    refresh();
}

void WorkspaceFiles::watch(const QString &path)
{
    m_watchedFiles.insert(path);
    if (!m_pause.isActive())
        m_pause.start();
}

void WorkspaceFiles::refresh()
{
    Listing listing{.jobKeys = m_workspace.jobKeys(), .servers = m_workspace.servers().all()};
    for (const Item::Kind kind : {Item::Query, Item::Notebook})
        listing.codePaths.insert(kind, m_workspace.codePaths(taskTypeOf(kind)));
    const bool hasChanged = std::exchange(m_listing, listing) != listing;
    emit touched();
    renewWatches();
    if (hasChanged)
        emit changed();
}

void WorkspaceFiles::renewWatches()
{
    QSet<QString> paths = m_watchedFiles + QSet<QString>{".", "jobs", Workspace::settingsFile};
    for (const auto [kind, files] : m_listing.codePaths.asKeyValueRange()) {
        paths << taskTypeOf(kind).folder;
        for (const QString &path : std::as_const(files))
            paths << QFileInfo(path).path();
    }
    const QStringList watched = m_watcher.files() + m_watcher.directories();
    for (const QString &path : std::as_const(paths)) {
        const QString absolute = QDir::cleanPath(m_workspace.absolutePath(path));
        if (!watched.contains(absolute) && QFileInfo::exists(absolute))
            m_watcher.addPath(absolute);
    }
}

} // namespace rowcall
