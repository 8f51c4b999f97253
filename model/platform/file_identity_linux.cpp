#include "model/platform/file_identity.h"

#include <sys/stat.h>

namespace rowcall {

FileIdentity identityOf(const QString &path)
{
    struct stat status = {};
    if (stat(QFile::encodeName(path).constData(), &status) != 0)
        return {};
    return {status.st_dev, status.st_ino};
}

QString currentPathOf(const QFile &file)
{
    return QFile::symLinkTarget("/proc/self/fd/" + QString::number(file.handle()));
}

} // namespace rowcall
