#include "model/run/file_claims.h"

#include <QDir>

namespace rowcall {

QString comparablePath(const QString &path)
{
    return QDir::cleanPath(QDir().absoluteFilePath(path))
        .normalized(QString::NormalizationForm_C)
        .toCaseFolded();
}

FileClaims::Row FileClaims::claim(const QString &path, const Row &row)
{
    const QString file = comparablePath(path);
    const std::lock_guard lock(m_mutex);
    return *m_rowsByFile.insert(file, m_rowsByFile.value(file, row));
}

} // namespace rowcall
