#pragma once

#include "model/data/row_order.h"
#include "model/history/history.h"

namespace rowcall {

/// Which of a loop's iterations to show, in which order.
struct IterationQuery
{
    enum SortBy { Number, StateOf, Input, StepState, Start, Duration, Attempts };

    QString text;    ///< In an input or an error.
    QList<int> only; ///< Numbers, ascending; all if empty.
    SortBy sortBy = Number;
    SortKey key; ///< For Input, its column is among the inputs; for StepState, it is the step.

    bool isPlain() const { return text.isEmpty() && only.isEmpty() && key.column < 0; }
    bool needsStatuses() const { return key.column >= 0 && sortBy != Number && sortBy != Input; }
    bool needsInputs() const { return !text.isEmpty() || (key.column >= 0 && sortBy == Input); }
};

/// The indexes of the iterations that `query` picks. `inputs` and `statuses` may be empty unless it needs
/// them.
RowOrder orderIterations(History &history, const TaskRecord &loop, const IterationQuery &query,
                         const RowSet &inputs, const std::vector<Status> &statuses,
                         const std::stop_token &stop);

} // namespace rowcall
