#pragma once

#include "model/history/records.h"

#include <functional>

namespace rowcall {

class History;

struct IterationRecord
{
    int number = 0;
    Value input;
    Attempt attempt; ///< The latest. If there is none or it is out of date, only its state is set.
    RowSet rows;
};

enum class Outputs { Skip, Read };

/// Visits a loop's iterations in order, holding only two pages of them at a time.
void forEachIteration(History &history, const TaskRecord &loop, Outputs outputs,
                      const std::function<void(const IterationRecord &)> &visit);

} // namespace rowcall
