#include "model/run/verdicts.h"

namespace rowcall {
namespace {

/// Whether disabled dependencies alone rule the task out. They have neither succeeded nor failed.
bool isDisabledFromAbove(RunIf runIf, const QList<State> &dependencies)
{
    const qsizetype disabled = dependencies.count(State::Disabled);
    if (disabled == 0 || runIf == RunIf::AllDone)
        return false;
    return runIf == RunIf::AllSuccess || runIf == RunIf::AllFailed || disabled == dependencies.size();
}

} // namespace

std::optional<State> stateWithoutRunning(const Task &task, const QHash<QString, State> &dependencyStates)
{
    const QList<State> dependencies = dependencyStates.values();
    if (task.disabled || isDisabledFromAbove(task.runIf, dependencies))
        return State::Disabled;
    if (dependencies.isEmpty())
        return std::nullopt;
    // Several conditions all have to lead here, or under "at least one" any of them.
    const qsizetype branchesMissed =
        std::ranges::count(task.outcomes.keys(), State::Excluded,
                           [&](const QString &key) { return dependencyStates.value(key); });
    const bool isOffBranch =
        branchesMissed > 0
        && (task.runIf != RunIf::AtLeastOneSuccess || branchesMissed == task.outcomes.size());
    if (isOffBranch || dependencies.count(State::Excluded) == dependencies.size())
        return State::Excluded;
    // This happens when a repair leaves out a task that a stopped run never finished.
    if (std::ranges::any_of(dependencies, isUnfinished))
        return State::Skipped;

    const qsizetype succeeded = dependencies.count(State::Success) + dependencies.count(State::Excluded);
    const qsizetype failed = std::ranges::count_if(dependencies, isFailure);
    const auto unless = [](bool runs, State otherwise) {
        return runs ? std::nullopt : std::optional(otherwise);
    };
    switch (task.runIf) {
    case RunIf::AllSuccess:
        return unless(succeeded == dependencies.size(), State::UpstreamFailed);
    case RunIf::AtLeastOneSuccess:
        return unless(succeeded > 0, State::UpstreamFailed);
    case RunIf::NoneFailed:
        return unless(failed == 0, State::UpstreamFailed);
    case RunIf::AllDone:
        return std::nullopt;
    case RunIf::AtLeastOneFailed:
        return unless(failed > 0, State::Excluded);
    case RunIf::AllFailed:
        return unless(failed == dependencies.size(), State::Excluded);
    }
    Q_UNREACHABLE();
}

State stateOfRun(const Graph &graph, const QHash<QString, State> &tasks)
{
    State state = State::Success;
    // A disabled task handles no failure, so the one above it counts as a leaf.
    const auto isDisabled = [&tasks](const QString &key) { return tasks.value(key) == State::Disabled; };
    for (const auto [key, task] : tasks.asKeyValueRange()) {
        if (isUnfinished(task) || (isFailure(task) && std::ranges::all_of(graph.dependents(key), isDisabled)))
            return State::Failed;
        if (isFailure(task))
            state = State::SuccessWithFailures;
    }
    return state;
}

} // namespace rowcall
