#pragma once

#include "model/job/job.h"

#include <QHash>

namespace rowcall {

/// A job with the text of the files that its tasks name, all read at one moment.
struct JobSnapshot
{
    QString key;
    Job job;
    QHash<QString, QString> files;
    QHash<QString, QString> unreadableFiles; ///< With the cause. For a job, by its key.
    QHash<QString, Job> otherJobs;           ///< Those that it runs, directly or not.
};

QString jobPathOf(const QString &key);

} // namespace rowcall
