#pragma once

#include <QFile>

namespace rowcall {

/// Stays with a file when it is renamed, and tells it from a copy.
struct FileIdentity
{
    quint64 device = 0;
    quint64 number = 0;

    bool operator==(const FileIdentity &) const = default;
};

/// All zero if there is no such file.
FileIdentity identityOf(const QString &path);

/// Where an open file is now, also after it or a folder above it was renamed.
QString currentPathOf(const QFile &file);

} // namespace rowcall
