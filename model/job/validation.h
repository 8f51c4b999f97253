#pragma once

#include "model/data/error.h"
#include "model/job/job_snapshot.h"
#include "model/sql/lexer.h"

namespace rowcall {

/// Something wrong with a job, and where to put it right.
struct Problem
{
    enum class Field {
        None,
        Name,
        Type,
        DependsOn,
        Path,
        Warehouse,
        Parameters,
        Inputs,
        Concurrency,
        Setting,
        Retries
    };

    QString task; ///< Empty for the job itself.
    Field field = Field::None;
    QString message;
    QString parameter; ///< Or the setting's field.

    /// "jobs/key.json: task x: message".
    QString describe(const QString &jobKey) const;

    bool operator==(const Problem &) const = default;
};

using Problems = QList<Problem>;

/// What keeps the job from starting. Asks no warehouse; `dialects` are by their ids.
Problems validate(const JobSnapshot &snapshot, const QMap<QString, Dialect> &dialects);

} // namespace rowcall
