#pragma once

#include "model/job/scope.h"
#include "model/run/run_context.h"

#include <QSet>

namespace rowcall {

/// Runs the iterations of a For each task that have not succeeded, on threads of its own. `before` is the
/// task as the history last saw it; if it has no output, the loop gets new inputs. Unless `only` is empty, no
/// others run.
Outcome runLoop(const RunContext &context, const Task &loop, const TaskRecord &before, const QSet<int> &only,
                Scope &scope);

} // namespace rowcall
