#pragma once

#include "model/history/comparison.h"
#include "model/history/run_changes.h"

namespace rowcall {

/// What the user has chosen to compare. What is left open gets a default.
struct ComparisonChoice
{
    qint64 otherRunId = 0; ///< By default the run before, or else the latest.
    QStringList keys;      ///< By default the loop's key, and as many more columns as tell the rows apart.
    int step = wholeRow;
};

/// A loop's result in one run against that in another.
struct RunComparison
{
    RunSummary other; ///< Its id is 0 if there is no other run.
    QString obstacle; ///< Why there is nothing to compare.
    QStringList possibleKeys;
    QStringList keys;
    /// It leaves out the rows that this run has passed over as unchanged.
    Comparison comparison;
    QList<CodeChange> codeChanges; ///< Of the lookup and the steps.
    bool bothRanCode = false;
    bool stepsDiffer = false;
    bool parametersDiffer = false;
};

RunComparison compareRuns(History &history, const RunRecord &run, const TaskRecord &loop,
                          const ComparisonChoice &choice, const std::stop_token &stop = {});

} // namespace rowcall
