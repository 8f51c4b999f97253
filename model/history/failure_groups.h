#pragma once

#include "model/history/records.h"

namespace rowcall {

class History;

/// Iterations that failed in the same step for the same reason.
struct FailureGroup
{
    QString cause; ///< The error's first line, with … for what differs from row to row.
    QList<int> iterations;
    int step = 0;
    ErrorDetails details;
};

/// The largest group first.
QList<FailureGroup> failureGroups(History &history, const TaskRecord &loop);

/// Why a run has not succeeded: the error of its first failed task, or of that loop's largest group.
QString causeOfFailure(History &history, const RunRecord &run);

} // namespace rowcall
