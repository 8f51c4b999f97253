#include "model/run/unchanged_rows.h"

#include "model/data/json.h"
#include "model/data/temporal.h"
#include "model/run/attempt_recorder.h"
#include "model/run/commits_in_doubt.h"

namespace rowcall {

namespace {

RememberedLoop rememberedLoopOf(const JobSnapshot &snapshot, const Task &loop)
{
    return {snapshot.key, loop.lastingKey(), loop.key, loop.loop.key};
}

/// Whether the steps that stood then are still the first ones, and have left something.
bool mustGoOn(const Status &status, const QStringList &formerSteps, const PreparedSteps &steps)
{
    const int standing = status.standingSteps;
    for (int step = 0; step < standing; ++step) {
        if (steps.indexOf(formerSteps.value(step)) != step)
            return false;
    }
    return standing < steps.count() && !steps.areRepeatable(standing);
}

} // namespace

UnchangedRows::UnchangedRows(const RunContext &context, const Task &loop)
    : m_context(context)
    , m_loop(loop)
    , m_turn(context.loopTurns, context.snapshot.key, loop.lastingKey(), context.stop.token())
    , m_done(context.history, rememberedLoopOf(context.snapshot, loop))
{
}

StoredAttempts UnchangedRows::lastAttemptAt(const DoneRow &row)
{
    History &history = m_context.history;
    const auto &[subject, keptStatus, formerSteps] = *row.unfinished;
    if (!m_settledRuns.contains(row.runId)) {
        m_settledRuns.insert(row.runId);
        const std::optional<RunRecord> run = history.findRun(row.runId);
        if (QList<RepairChoice> none; run)
            settleCommitsInDoubt(history, m_context.environment, *run, none, m_context.stop.token());
    }
    const Attempt attempt = history.latestAttempts(subject.owner, subject.iteration - 1, 1).first();
    if (attempt.status.state != State::Queued)
        return {{attempt}, history.stepsOf({attempt}, attempt.status.step).first()};
    StoredAttempts kept{{{.status = keptStatus, .error = unconfirmedMessage()}}};
    for (qint16 step = 0; step < keptStatus.standingSteps; ++step)
        kept.steps.append({.status = {.step = step}, .isOutputLost = true});
    return kept;
}

void UnchangedRows::takeOver(const StoredRows &stored, const RowSet &inputs, const NamedValues &parameters,
                             const PreparedSteps &steps, const QList<int> &numbers,
                             std::vector<Status> &statuses)
{
    const std::vector<const DoneRow *> matches = m_done.match(inputs, parameters);
    QList<IterationChange> unchanged;
    StoredAttempts begun;
    TallyChange tally;
    for (const int number : numbers) {
        const DoneRow *done = matches[number - 1];
        Status &status = statuses[number - 1];
        const Status before = status;
        // Within one run the attempts say what is out of date, and a choice to re-run a row holds.

        if (!done || done->runId == m_context.runId || status.isOutdated)
            continue;
        StoredAttempts last = done->unfinished ? lastAttemptAt(*done) : StoredAttempts();
        if (!done->unfinished || countsAsSuccess(last.attempts.first().status.state)) {
            status = {.state = State::Unchanged,
                      .attempts = before.attempts == 0 ? 0 : before.attempts + 1,
                      .doneInRun = done->runId};
            unchanged.append({{stored.id, number}, status});
        } else if (Attempt &attempt = last.attempts.first();
                   attempt.status.state == State::Unconfirmed
                   || mustGoOn(attempt.status, done->unfinished->steps, steps)) {
            if (attempt.status.state != State::Unconfirmed) {
                attempt = {.status = {.state = State::Interrupted,
                                      .step = attempt.status.standingSteps,
                                      .standingSteps = attempt.status.standingSteps},
                           .error = Tr::tr("Run %1 has done the steps before this one.").arg(done->runId)};
            }
            const auto lastStep = qint16(steps.count() - 1);
            status = {attempt.status.state,
                      before.attempts + 1,
                      currentMicroseconds(),
                      -1,
                      0,
                      std::min(attempt.status.step, lastStep),
                      std::min(attempt.status.standingSteps, lastStep)};
            attempt.subject = {stored.id, number};
            attempt.status = status;
            attempt.pass = m_context.pass;
            begun.attempts << attempt;
            for (Attempt &step : last.steps) {
                step.subject = attempt.subject;
                step.status.attempts = status.attempts;
                begun.steps << step;
            }
        }
        tally.add(before, -1);
        tally.add(status, 1);
    }
    m_context.history.takeOver(m_context.runId, stored.id, unchanged, begun, tally);
}

void UnchangedRows::notePass()
{
    m_context.history.flush(m_context.runId);
    const RunRecord run = m_context.history.run(m_context.runId);
    m_done.notePass(run, *run.task(m_loop.key));
}

PendingRows pendingRows(History &history, const JobSnapshot &snapshot, const Task &loop, const RowSet &inputs,
                        const NamedValues &parameters)
{
    const qint64 codeId = codeIdOfSteps(snapshot, loop);
    PendingRows pending{.total = inputs.rowCount()};
    DoneRows doneRows(history, rememberedLoopOf(snapshot, loop));
    for (const DoneRow *done : doneRows.match(inputs, parameters)) {
        if (done && !done->unfinished) {
            pending.hasCodeChanged |= done->codeId != 0 && done->codeId != codeId;
            continue;
        }
        Status last = done ? done->unfinished->status : Status();
        if (done) {
            const auto &[owner, iteration] = done->unfinished->subject;
            if (const Status now = history.statuses(owner, iteration - 1, 1).first();
                now.state != State::Queued)
                last = now;
        }
        if (!countsAsSuccess(last.state) && last.state != State::Unconfirmed)
            ++pending.toRun;
    }
    return pending;
}

qint64 codeIdOfSteps(const JobSnapshot &snapshot, const Task &loop)
{
    QStringList parts;
    for (const Task *step : snapshot.job.stepsOf(loop.key)) {
        parts << step->type->field << step->warehouse << snapshot.files.value(step->path, step->path);
        // Saving a job puts its settings in order and fills in fallbacks, which is no change.
        for (const TaskSetting &setting : step->type->settings)
            parts << toJson(step->setting(setting.field));
        for (const auto &[key, value] : step->parameters)
            parts << key << value;
    }
    return Code{{}, parts.join(QChar::Null)}.id();
}

} // namespace rowcall
