#pragma once

#include "model/history/comparison.h"

namespace rowcall {

/// What the user has chosen to compare. What is left open gets a default.
struct ComparisonChoice
{
    qint64 otherRunId = 0; ///< By default the run before, or else the one after.
    QStringList keys;
};

/// A loop's result in one run against that in another.
struct RunComparison
{
    QList<RunSummary> otherRuns; ///< Newest first.
    qint64 otherRunId = 0;
    QString obstacle; ///< Why there is nothing to compare.
    QStringList possibleKeys;
    QStringList keys;
    Comparison comparison;
    std::pair<Code, Code> code; ///< Before and after. They differ if any of the code does.
    bool parametersDiffer = false;
};

RunComparison compareRuns(History &history, const RunRecord &run, const TaskRecord &loop,
                          const ComparisonChoice &choice, const std::stop_token &stop = {});

} // namespace rowcall
