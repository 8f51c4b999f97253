#pragma once

#include <QStringList>

namespace rowcall {

class Workspace;

struct JobExport
{
    QStringList files; ///< Relative to the bundle's folder.
    QStringList differences;
};

/// Writes a Databricks bundle of the job, the jobs that it runs, and their code. Throws, writing nothing, if
/// that would replace a file with other content, or a task has no counterpart there.
JobExport exportJob(Workspace &workspace, const QString &jobKey, const QString &folder);

} // namespace rowcall
