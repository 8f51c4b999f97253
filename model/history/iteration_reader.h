#pragma once

#include "model/history/records.h"

#include <functional>

namespace rowcall {

class History;

struct StepResult
{
    Attempt attempt;
    RowSet rows;
};

struct IterationRecord
{
    int number = 0;
    Value input;
    Attempt attempt; ///< The latest. If there is none or it is out of date, only its state is set.
    RowSet rows;
    QList<StepResult> steps; ///< With Outputs::ReadEachStep.
};

enum class Outputs { Skip, Read, ReadEachStep };

/// Visits a loop's iterations in order, holding only two pages of them at a time. With a `step`, each
/// record's attempt and rows are that step's.
void forEachIteration(History &history, const TaskRecord &loop, Outputs outputs,
                      const std::function<void(const IterationRecord &)> &visit, int step = wholeRow);

} // namespace rowcall
