#pragma once

#include <QFile>

namespace rowcall {

/// An exclusive lock that the system drops when the process ends, so it is never stale. For POSIX systems.
class FolderLock
{
public:
    /// Waits a moment for another holder. Throws if the lock cannot be had.
    explicit FolderLock(const QString &folder);

private:
    QFile m_file;
};

} // namespace rowcall
