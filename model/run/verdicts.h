#pragma once

#include "model/history/state.h"
#include "model/job/graph.h"

namespace rowcall {

/// The state that a task takes without running, given how its dependencies ended; nothing if it is to run.
/// A condition that took the other branch is given as excluded.
std::optional<State> stateWithoutRunning(const Task &task, const QHash<QString, State> &dependencyStates);

/// The state of a run whose tasks have all ended.
State stateOfRun(const Graph &graph, const QHash<QString, State> &tasks);

} // namespace rowcall
