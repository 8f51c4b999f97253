#pragma once

#include "model/data/error.h"
#include "model/job/job.h"
#include "model/sql/lexer.h"

#include <QHash>

namespace rowcall {

/// Something wrong with a job, and where to put it right.
struct Problem
{
    enum class Field {
        None,
        Name,
        Kind,
        DependsOn,
        Path,
        Warehouse,
        Parameters,
        Inputs,
        Concurrency,
        Condition,
        Retries
    };

    QString task; ///< Empty for the job itself.
    Field field = Field::None;
    QString message;
    QString parameter;

    bool operator==(const Problem &) const = default;
};

using Problems = QList<Problem>;

/// A job with the text of the files that its tasks name, all read at one moment.
struct JobSnapshot
{
    QString key;
    Job job;
    QHash<QString, QString> files;
    QHash<QString, QString> unreadableFiles; ///< With the cause. For a job, by its key.
    QHash<QString, Job> otherJobs;           ///< Those that it runs, directly or not.

    /// "jobs/key.json: task x: message".
    QString describe(const Problem &problem) const;
};

QString jobPathOf(const QString &key);

/// What keeps the job from starting. Asks no warehouse; `dialects` are by their ids.
Problems validate(const JobSnapshot &snapshot, const QMap<QString, Dialect> &dialects);

} // namespace rowcall
