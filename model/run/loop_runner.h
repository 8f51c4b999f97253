#pragma once

#include "model/job/scope.h"
#include "model/run/run_context.h"

#include <QSet>

namespace rowcall {

/// Which of a loop's iterations are to run.
struct LoopPlan
{
    enum Mode {
        NewInputs,    ///< Evaluate the inputs, and run all.
        AllAgain,     ///< With the saved inputs.
        Unsuccessful, ///< With the saved inputs.
        Chosen,       ///< With the saved inputs.
    };

    Mode mode = NewInputs;
    QSet<int> chosen;
    QHash<int, RowSet> fixedInputs; ///< By iteration.
};

/// Runs a For each task to its end, on threads of its own. `before` is the task as the history last saw it.
Outcome runLoop(const RunContext &context, const Task &loop, const TaskRecord &before, const LoopPlan &plan,
                Scope &scope);

} // namespace rowcall
