#pragma once

#include <QHash>
#include <QString>

#include <mutex>

namespace rowcall {

/// Equal for paths that are one file on some system.
QString comparablePath(const QString &path);

/// Which row of a run writes which file. Safe to use from any thread.
class FileClaims
{
public:
    struct Row
    {
        QString loop;
        int iteration = 0;

        bool operator==(const Row &) const = default;
    };

    /// Gives the row that has the file: `row`, unless another was first.
    Row claim(const QString &path, const Row &row);

private:
    std::mutex m_mutex;
    QHash<QString, Row> m_rowsByFile;
};

} // namespace rowcall
