#include "model/history/row_history.h"

#include "model/data/error_details.h"
#include "model/data/row_index.h"
#include "model/data/wording.h"
#include "model/history/history.h"
#include "model/history/run_changes.h"
#include "model/job/job_json.h"

#include <ranges>

namespace rowcall {

namespace {

constexpr qsizetype rowRunsPerRead = 20;
constexpr qint64 runsSearchedPerRead = 200;
constexpr qint64 inputsSearchedPerRead = 3'000'000;
constexpr qint64 inputsPerSearchPage = 50'000;
constexpr qint64 nearbyInputs = 500;
constexpr qsizetype maxOutputLineLength = 200;

/// Finds one row among the inputs of one run after another.
class RowSearch
{
public:
    RowSearch(History &history, const LoopRow &row, std::stop_token stop)
        : m_history(history)
        , m_row(row)
        , m_stop(std::move(stop))
    {
    }

    bool isExhausted() const { return m_searched > inputsSearchedPerRead || m_stop.stop_requested(); }

    std::optional<RowRun> findIn(const RunRecord &run)
    {
        const TaskRecord *loop = sameLoopIn(run, m_row.loop);
        const qint64 index = loop ? indexAmong(loop->output) : -1;
        if (index < 0)
            return std::nullopt;
        m_lastIndex = index;
        return describe(run, *loop, index);
    }

private:
    qint64 indexAmong(const StoredRows &inputs)
    {
        // A row mostly stays near its place from run to run, which spares reading a million others.
        qint64 index = indexIn(inputs, std::max<qint64>(m_lastIndex - nearbyInputs, 0), 2 * nearbyInputs);
        if (m_lastIndex <= nearbyInputs && inputs.count <= 2 * nearbyInputs)
            return index;
        for (qint64 first = 0; index < 0 && first < inputs.count && !m_stop.stop_requested();
             first += inputsPerSearchPage)
            index = indexIn(inputs, first, inputsPerSearchPage);
        return index;
    }

    qint64 indexIn(const StoredRows &inputs, qint64 first, qint64 count)
    {
        if (first >= inputs.count)
            return -1;
        const RowSet page = m_history.inputs(inputs, first, count);
        m_searched += page.rowCount();
        const qsizetype found = findRow(page, m_row.columns, m_row.values, m_row.loop.loop.key);
        return found < 0 ? -1 : first + found;
    }

    RowRun describe(const RunRecord &run, const TaskRecord &loop, qint64 index)
    {
        const Attempt attempt = m_history.latestAttempts(loop.output.id, index, 1).first();
        RowRun found{.run = run.summary,
                     .loopKey = loop.key,
                     .iteration = int(index + 1),
                     .status = attempt.status,
                     .input = m_history.inputs(loop.output, index, 1),
                     .isOneStep = loop.steps.isEmpty()};
        if (found.status.state == State::Queued)
            found.status.state = loop.waitingState();
        if (isFailure(found.status.state))
            found.failedStep = loop.steps.value(found.status.step).key;
        const QList<Attempt> steps =
            found.isOneStep ? QList{attempt} : m_history.stepsOf({attempt}, int(loop.steps.size())).first();
        for (const Attempt &step : steps) {
            if (step.codeId != 0)
                found.code << m_history.code(step.codeId);
        }
        found.output =
            abridged(attempt.error.isEmpty()
                         ? outputOf(steps, found.input.columns())
                         : withoutPlace(attempt.error, attempt.errorDetails.place).section('\n', 0, 0),
                     maxOutputLineLength);
        return found;
    }

    /// The last table that has rows, or else the last line of a log.
    QString outputOf(const QList<Attempt> &steps, const Fields &inputs)
    {
        const auto lastFirst = std::views::reverse(steps);
        const auto table =
            std::ranges::find_if(lastFirst, [](const Attempt &step) { return step.output.count > 0; });
        if (table == lastFirst.end()) {
            const auto logged =
                std::ranges::find_if(lastFirst, [](const Attempt &step) { return !step.log.isEmpty(); });
            return logged == lastFirst.end() ? QString() : logged->log.trimmed().section('\n', -1);
        }
        QStringList values;
        const RowSet rows =
            table->output.count == 1 ? m_history.results().read(table->output, 0, 1) : RowSet();
        for (qsizetype column = 0; column < rows.columns().size(); ++column) {
            if (const QString &name = rows.columns().at(column).name; indexOf(inputs, name) < 0)
                values << name + " = " + toText(rows.cell(0, column));
        }
        return values.isEmpty() ? rowCountText(table->output.count) : values.join(", ");
    }

    History &m_history;
    const LoopRow &m_row;
    std::stop_token m_stop;
    qint64 m_lastIndex = 0;
    qint64 m_searched = 0;
};

} // namespace

RowHistory readRowHistory(History &history, const LoopRow &row, qint64 beforeId, const std::stop_token &stop)
{
    RowHistory result;
    RowSearch search(history, row, stop);
    qint64 searched = 0;
    for (const RunSummary &run : history.runs(RunQuery{row.job, beforeId, runsSearchedPerRead + 1})) {
        if (searched++ == runsSearchedPerRead || result.runs.size() == rowRunsPerRead
            || search.isExhausted()) {
            result.olderThanId = run.id + 1;
            break;
        }
        if (const std::optional<RowRun> found = search.findIn(history.run(run.id)))
            result.runs << *found;
    }
    return result;
}

QStringList describeRowChanges(const QList<RowRun> &runs, qsizetype index)
{
    if (index + 1 >= runs.size())
        return {};
    const RowRun &now = runs.at(index);
    const RowRun &before = runs.at(index + 1);
    QStringList changes = describeValueChanges(before.input, now.input)
                          + describeValueChanges(before.run.parameters, now.run.parameters);
    // A run that passed over the row has no code to compare with.
    const auto lastRan = std::find_if(runs.begin() + index + 1, runs.end(),
                                      [](const RowRun &run) { return !run.code.isEmpty(); });
    if (lastRan != runs.end()) {
        for (const auto &[was, is] :
             codeChanges(lastRan->code, now.code, lastRan->isOneStep && now.isOneStep))
            changes << Tr::tr("%1 was edited").arg(is.path.section('/', -1));
    }
    return changes;
}

RowRun runThatDid(History &history, const RunRecord &run, const TaskRecord &loop, int iteration)
{
    const qint64 runId = history.statuses(loop.output.id, iteration - 1, 1).first().doneInRun;
    const RowSet input = history.inputs(loop.output, iteration - 1, 1);
    const LoopRow row{run.summary.job, *jobFromJson(run.definition).task(loop.key), namesOf(input.columns()),
                      toTextRow(input.row(0))};
    if (history.runs(RunQuery{row.job, runId + 1, 1}).value(0).id != runId)
        throw Error(Tr::tr("Run %1, which did this row, has been deleted.").arg(runId));
    const RunRecord earlier = history.run(runId);
    return RowSearch(history, row, {}).findIn(earlier).value_or(RowRun{earlier.summary});
}

} // namespace rowcall
