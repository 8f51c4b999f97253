#include "model/workspace/folder_lock.h"

#include "model/data/error.h"

#include <QDeadlineTimer>
#include <QDir>
#include <QThread>

#include <sys/file.h>

namespace rowcall {

FolderLock::FolderLock(const QString &folder)
    : m_file(folder + "/lock")
{
    QDir().mkpath(folder);
    if (!m_file.open(QIODevice::ReadWrite))
        throw Error(Tr::tr("Rowcall cannot write to %1: %2.").arg(folder, m_file.errorString()));
    const QDeadlineTimer patience(std::chrono::seconds(2));
    while (flock(m_file.handle(), LOCK_EX | LOCK_NB) != 0) {
        if (patience.hasExpired())
            throw Error(
                Tr::tr("Another Rowcall is using this workspace. Close it, or wait for its command to end."));
        QThread::msleep(10);
    }
}

} // namespace rowcall
