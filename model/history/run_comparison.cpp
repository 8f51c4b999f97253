#include "model/history/run_comparison.h"

#include "model/data/row_index.h"
#include "model/history/history.h"
#include "model/job/job_json.h"
#include "model/job/loop_inputs.h"

namespace rowcall {

namespace {

/// A loop as one run saw it.
struct ComparedLoop
{
    const RunRecord &run;
    const TaskRecord &record;
    Job job = jobFromJson(run.definition);

    const Task &task() const { return *job.task(record.key); }

    QStringList stepKeys() const
    {
        QStringList keys;
        for (const Task *step : job.stepsOf(record.key))
            keys << step->key;
        return keys;
    }

    QList<Code> stepCode(History &history) const
    {
        QList<Code> texts;
        for (const qint64 id : history.codeIds(record.output.id))
            texts << history.code(id);
        return texts;
    }

    QList<Code> lookupCode(History &history) const
    {
        const TaskRecord *lookup = run.task(lookupOf(task()));
        const QList<Attempt> attempts = lookup ? history.attempts({lookup->id}) : QList<Attempt>();
        if (attempts.isEmpty() || attempts.last().codeId == 0)
            return {};
        return {history.code(attempts.last().codeId)};
    }

    /// The inputs of the iterations that were passed over.
    RowSet unchangedInputs(History &history) const
    {
        if (record.iterations[State::Unchanged] == 0)
            return {};
        const RowSet inputs = history.inputs(record.output, 0, record.output.count);
        RowSet unchanged(inputs.columns());
        for (qsizetype row = 0;
             const Status &status : history.statuses(record.output.id, 0, record.output.count)) {
            if (status.state == State::Unchanged)
                unchanged.append(inputs.row(row));
            ++row;
        }
        return unchanged;
    }
};

/// 0 if the job has no other run.
qint64 otherRunOf(History &history, const RunSummary &run, qint64 chosenId)
{
    const auto lastBefore = [&](qint64 id) { return history.runs(RunQuery{run.job, id, 1}).value(0).id; };
    // The chosen one may have been deleted.
    if (chosenId != 0 && lastBefore(chosenId + 1) == chosenId)
        return chosenId;
    const qint64 earlier = lastBefore(run.id);
    const qint64 other = earlier != 0 ? earlier : lastBefore(0);
    return other == run.id ? 0 : other;
}

/// The step of `other` that has the name of `step`. Two last steps are compared whatever their names.
std::optional<int> sameStepIn(const ComparedLoop &other, const ComparedLoop &loop, int step)
{
    const QStringList own = loop.stepKeys();
    const QStringList others = other.stepKeys();
    const int found = int(others.indexOf(own.value(step == wholeRow ? own.size() - 1 : step)));
    if (found < 0)
        return step == wholeRow ? std::optional(wholeRow) : std::nullopt;
    return found == others.size() - 1 ? wholeRow : found;
}

/// The rows of `before`, to compare with a run that has passed over `passedNow`. A row that was not run again
/// has not been removed, so it goes. One that was passed over before has not been added, so it gets a gap.
RowSet rowsToCompare(const CombinedResult &before, const RowSet &passedBefore, const RowSet &passedNow,
                     const QStringList &inputNames, const QStringList &key, const std::stop_token &stop)
{
    if (passedBefore.rowCount() == 0 && passedNow.rowCount() == 0)
        return before.rows;
    const SharedColumns shared(inputNames, namesOf(passedNow.columns()), key);
    const RowIndex notRunAgain =
        shared.names.isEmpty() ? RowIndex() : RowIndex(passedNow, shared.names, stop);
    RowSet rows(before.rows.columns());
    const auto add = [&](const Values &cells) {
        if (notRunAgain.find(rowKey(cells, shared.left)) < 0)
            rows.append(cells);
    };
    for (qsizetype row = 0; row < before.rows.rowCount(); ++row)
        add(before.rows.row(row));
    for (qsizetype row = 0; row < passedBefore.rowCount(); ++row) {
        Values cells = passedBefore.row(row);
        cells.resize(size_t(rows.columns().size()));
        cells.at(size_t(before.statusColumn)) = Value::text(stateName(State::Unchanged));
        add(cells);
    }
    return rows;
}

} // namespace

RunComparison compareRuns(History &history, const RunRecord &run, const TaskRecord &loop,
                          const ComparisonChoice &choice, const std::stop_token &stop)
{
    const qint64 otherId = otherRunOf(history, run.summary, choice.otherRunId);
    if (otherId == 0)
        return {.obstacle = Tr::tr("Run the job again to see what changes between two runs.")};
    const RunRecord otherRun = history.run(otherId);
    const ComparedLoop later{run, loop};
    const TaskRecord *otherLoop = sameLoopIn(otherRun, later.task());
    if (!otherLoop || otherLoop->output.id == 0 || loop.output.id == 0)
        return {otherRun.summary, Tr::tr("%1 has no results in one of the two runs.").arg(loop.key)};
    const ComparedLoop earlier{otherRun, *otherLoop};
    const std::optional<int> otherStep = sameStepIn(earlier, later, choice.step);
    if (!otherStep)
        return {
            otherRun.summary,
            Tr::tr("Run %1 has no step %2.").arg(QString::number(otherId), later.stepKeys().at(choice.step))};

    const bool needsNoStatus = otherLoop->iterations[State::Success] == otherLoop->output.count
                               && loop.iterations.succeeded() == loop.output.count;
    const auto status = needsNoStatus ? StatusColumns::UnlessAllSucceeded : StatusColumns::Always;
    CombinedResult before = combinedResult(history, *otherLoop, stop, status, *otherStep);
    const CombinedResult after = combinedResult(history, loop, stop, status, choice.step);
    const QStringList &key = later.task().loop.key;
    before.rows = rowsToCompare(before, earlier.unchangedInputs(history), later.unchangedInputs(history),
                                namesOf(history.inputs(otherLoop->output, 0, 1).columns()), key, stop);

    RunComparison result{
        .other = otherRun.summary, .possibleKeys = possibleKeys(before, after), .keys = choice.keys};
    result.keys.removeIf([&result](const QString &name) { return !result.possibleKeys.contains(name); });
    if (result.keys.isEmpty())
        result.keys = likelyKeys(before, after, key);
    if (result.keys.isEmpty()) {
        result.obstacle = Tr::tr("The two runs share no input column by which to match their rows.");
        return result;
    }
    result.comparison = compareResults(before.rows, after.rows, result.keys);

    const QList<Code> codeBefore = earlier.stepCode(history);
    const QList<Code> codeAfter = later.stepCode(history);
    const bool isOneStep = loop.steps.isEmpty() && otherLoop->steps.isEmpty();
    result.codeChanges = codeChanges(earlier.lookupCode(history), later.lookupCode(history), true)
                         + codeChanges(codeBefore, codeAfter, isOneStep);
    result.bothRanCode = !codeBefore.isEmpty() && !codeAfter.isEmpty();
    result.stepsDiffer = !std::ranges::equal(
        earlier.job.stepsOf(otherLoop->key), later.job.stepsOf(loop.key), [](const Task *a, const Task *b) {
            return std::tie(a->type, a->warehouse, a->parameters, a->settings)
                   == std::tie(b->type, b->warehouse, b->parameters, b->settings);
        });
    result.parametersDiffer = otherRun.summary.parameters != run.summary.parameters;
    return result;
}

} // namespace rowcall
