#pragma once

#include "views/documents/project.h"

namespace rowcall {

/// Notices what an open workspace cannot simply follow: a moved folder, a new time zone, a catalog file that
/// cannot be read. It reports them through the project.
class WorkspaceWatch final : public QObject
{
    Q_OBJECT

public:
    /// Ends with the project.
    explicit WorkspaceWatch(Project &project);

signals:
    /// The workspace has to be opened again for its new zone to take effect.
    void timeZoneChanged();

private:
    void look();

    Project &m_project;
    QFileSystemWatcher m_watcher;
    QTimer m_timer;
    Request m_request;
    bool m_hasTimeZoneChanged = false;
};

} // namespace rowcall
