#pragma once

#include <QList>
#include <QString>

namespace rowcall {

class Workspace;

/// A working example of a job.
struct JobTemplate
{
    QString key;
    QString title;
};

QList<JobTemplate> jobTemplates();

/// Adds the example's job, code and tables to the workspace, and gives the job's key. What exists already is
/// kept.
QString createFromTemplate(Workspace &workspace, const QString &key);

} // namespace rowcall
