#include "model/history/run_comparison.h"

#include "model/history/history.h"

namespace rowcall {

namespace {

/// The texts that the iterations' latest attempts ran, which a repair can make several.
QList<Code> codeOf(History &history, const TaskRecord &loop)
{
    QList<Code> texts;
    for (const qint64 id : history.codeIds(loop.output.id))
        texts << history.code(id);
    std::ranges::sort(texts, {}, &Code::text);
    return texts;
}

/// A text that only `own` has, or else any of it.
Code differingCode(const QList<Code> &own, const QList<Code> &other)
{
    const auto unique = std::ranges::find_if(own, [&other](const Code &code) {
        return std::ranges::find(other, code.text, &Code::text) == other.end();
    });
    return unique == own.end() ? own.value(0) : *unique;
}

} // namespace

RunComparison compareRuns(History &history, const RunRecord &run, const TaskRecord &loop,
                          const ComparisonChoice &choice, const std::stop_token &stop)
{
    RunComparison result{history.runs(run.summary.job)};
    result.otherRuns.removeIf([&run](const RunSummary &other) { return other.id == run.summary.id; });
    if (result.otherRuns.isEmpty())
        return {.obstacle = Tr::tr("Run the job again to see what changes between two runs.")};
    auto chosen = std::ranges::find(result.otherRuns, choice.otherRunId, &RunSummary::id);
    if (chosen == result.otherRuns.end())
        chosen = std::ranges::find_if(result.otherRuns,
                                      [&run](const RunSummary &other) { return other.id < run.summary.id; });
    result.otherRunId = chosen == result.otherRuns.end() ? result.otherRuns.last().id : chosen->id;

    const RunRecord other = history.run(result.otherRunId);
    const TaskRecord *otherLoop = other.task(loop.key);
    if (!otherLoop || !otherLoop->isLoop || otherLoop->output.id == 0 || loop.output.id == 0) {
        result.obstacle = Tr::tr("%1 has no results in one of the two runs.").arg(loop.key);
        return result;
    }
    const auto isWhole = [](const TaskRecord &task) {
        return task.iterations[State::Success] == task.output.count;
    };
    const auto status =
        isWhole(*otherLoop) && isWhole(loop) ? StatusColumns::UnlessAllSucceeded : StatusColumns::Always;
    const CombinedResult before = combinedResult(history, *otherLoop, stop, status);
    const CombinedResult after = combinedResult(history, loop, stop, status);
    result.possibleKeys = possibleKeys(before, after);
    result.keys = choice.keys;
    result.keys.removeIf([&result](const QString &key) { return !result.possibleKeys.contains(key); });
    if (result.keys.isEmpty())
        result.keys = likelyKeys(before, after);
    if (result.keys.isEmpty()) {
        result.obstacle = Tr::tr("The two runs share no input column by which to match their rows.");
        return result;
    }
    result.comparison = compareResults(before.rows, after.rows, result.keys);
    const QList<Code> oldCode = codeOf(history, *otherLoop);
    const QList<Code> newCode = codeOf(history, loop);
    if (!oldCode.isEmpty() && !newCode.isEmpty())
        result.code = {differingCode(oldCode, newCode), differingCode(newCode, oldCode)};
    result.parametersDiffer = other.summary.parameters != run.summary.parameters;
    return result;
}

} // namespace rowcall
