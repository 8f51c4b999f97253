#include "views/shell/workspace_watch.h"

#include "model/data/time_zone.h"

#include <QGuiApplication>
#include <QWindow>

namespace rowcall {

WorkspaceWatch::WorkspaceWatch(Project &project)
    : QObject(&project)
    , m_project(project)
{
    // Editors write a file in several steps.
    m_timer.setSingleShot(true);
    m_timer.setInterval(100);
    connect(&m_timer, &QTimer::timeout, this, &WorkspaceWatch::look);
    const auto lookSoon = [this] {
        if (!m_timer.isActive())
            m_timer.start();
    };
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, this, lookSoon);
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, this, lookSoon);
    // Nothing signals that a folder further up was renamed.
    connect(qGuiApp, &QGuiApplication::focusWindowChanged, this, lookSoon);
    look();

    inBackground(
        this,
        [workspace = project.sharedWorkspace()] {
            workspace->warehouse(localWarehouseId);
            return workspace->unreadableCatalogs().join('\n');
        },
        [this](const QString &problems) {
            if (!problems.isEmpty())
                m_project.notices().fail(problems);
        },
        project.reporter());
}

void WorkspaceWatch::look()
{
    Workspace &workspace = m_project.workspace();
    // A file that was replaced is no longer watched. A folder's new name is a change to the folder above it.
    m_watcher.addPaths({workspace.folder(), QFileInfo(workspace.folder()).path(),
                        workspace.absolutePath(Workspace::settingsFile)});
    m_request.start(
        [shared = m_project.sharedWorkspace()](const std::stop_token &) {
            shared->checkNotMoved();
            return shared->hasTimeZoneChanged();
        },
        [this](bool hasChanged) {
            if (std::exchange(m_hasTimeZoneChanged, hasChanged) || !hasChanged)
                return;
            m_project.notices().fail(tr("The time zone has changed. Rowcall works in %1 until you open the "
                                        "workspace again.")
                                         .arg(sessionTimeZone().id()));
            emit timeZoneChanged();
        },
        m_project.reporter());
}

} // namespace rowcall
