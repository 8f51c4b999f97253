#include "model/run/attempt_runner.h"

#include "model/history/iteration_reader.h"
#include "model/run/attempt_recorder.h"

namespace rowcall {

namespace {

Attempt latestAttemptOf(const RunContext &context, const Subject &subject)
{
    context.history.flush(context.runId);
    return context.history.latestAttempts(subject.owner, subject.iteration - 1, 1).first();
}

std::map<int, Value> standingValuesOf(const RunContext &context, const Task &step, const QString &name)
{
    std::map<int, Value> values;
    if (context.pass == 1 || !step.isNested())
        return values;
    context.history.flush(context.runId);
    const auto note = [&](const IterationRecord &iteration) {
        const Value *value = findValue(iteration.attempt.values, name);
        if (value && iteration.attempt.status.state == State::Success)
            values.emplace(iteration.number, *value);
    };
    const RunRecord run = context.history.run(context.runId);
    forEachIteration(context.history, *run.task(step.parent), Outputs::Skip, note,
                     context.snapshot.job.stepIndexOf(step));
    return values;
}

} // namespace

std::unique_ptr<PreparedSteps> prepareForRun(const RunContext &context, const QList<const Task *> &tasks,
                                             Scope &scope)
{
    auto steps = std::make_unique<PreparedSteps>(
        tasks,
        ExecutorContext{context.snapshot, context.environment, scope, &context.childRuns,
                        std::bind_front(standingValuesOf, std::cref(context)), &context.fileClaims},
        context.stop.token());
    for (int step = 0; step < steps->count(); ++step)
        context.history.recordCode(context.runId, steps->at(step).executor->code());
    return steps;
}

qint64 childRunToRepair(const RunContext &context, const Task &task, const Subject &subject,
                        const Status &before)
{
    const bool isOutdatedTask = subject.iteration == 0 && before.state == State::Queued;
    if (!task.runsJob() || before.attempts == 0 || isOutdatedTask)
        return 0;
    return latestAttemptOf(context, subject).childRunId;
}

AttemptRunner::AttemptRunner(const RunContext &context, const PreparedSteps &steps)
    : m_context(context)
    , m_steps(steps)
    , m_runner(steps)
{
}

Outcome AttemptRunner::run(const Subject &subject, const Status &before, const Value &input)
{
    QHash<int, qint64> retriesByStep;
    Outcome outcome{before};
    while (true) {
        const Stopwatch clock;
        outcome = attempt(subject, outcome.status, input, clock);
        const State state = outcome.status.state;
        const RetryPolicy &policy = m_steps.at(outcome.status.step).task.retry;
        const bool wantsRetry = state == State::Failed || (state == State::TimedOut && policy.onTimeout);
        const auto nextStart = clock.start() + std::chrono::milliseconds(policy.minIntervalMillis);
        if (!wantsRetry || retriesByStep[outcome.status.step]++ == policy.maxRetries
            || !sleepUntil(nextStart, m_context.stop.token()))
            return outcome;
    }
}

void AttemptRunner::restore(RowWork &row, const Subject &subject, const Status &before)
{
    const int first = before.standingSteps;
    row.reach(first);
    row.step(first).call.output.childRunId =
        childRunToRepair(m_context, m_steps.at(first).task, subject, before);
    if (first == 0)
        return;
    History &history = m_context.history;
    const QList<Attempt> standing = history.stepsOf({latestAttemptOf(m_context, subject)}, first).first();
    for (int index = 0; const Attempt &step : standing) {
        RowWork::Step &restored = row.step(index++);
        restored.isOutputLost = step.isOutputLost;
        restored.call.output = TaskOutput::of(history.results().read(step.output, 0, step.output.count));
        restored.call.output.values = step.values;
    }
}

Outcome AttemptRunner::attempt(const Subject &subject, const Status &before, const Value &input,
                               const Stopwatch &clock)
{
    RowWork row(m_steps, input, subject.iteration, before.attempts + 1);
    restore(row, subject, before);
    AttemptRecorder recorder(m_context, row, subject, before, clock);
    const RunStop &stop = m_context.stop;
    StepRunner::Setting setting{.stop = stop.token(),
                                .onStart = [&recorder](AttemptCall &call) { recorder.follow(call); }};
    // A group that got through counts, even if it was told to stop: its writes are committed.
    while (true) {
        const StepGroup group = m_steps.groupFrom(row.reached(), setting.ending);
        setting.receipts = {recorder.receiptFor(group)};
        try {
            m_runner.run({&row}, group, setting);
        } catch (const UnconfirmedCommit &error) {
            return recorder.fail(State::Unconfirmed, recorder.doubtMessage() + '\n' + error.message());
        } catch (const Error &error) {
            if (stop.isRequested())
                return recorder.fail(stop.reason(), stop.message());
            if (!row.step(row.reached()).hasTimedOut)
                return recorder.fail(State::Failed, error.message(), error.details());
            return recorder.fail(State::TimedOut, Tr::tr("It ran for longer than its timeout of %1 s.")
                                                      .arg(m_steps.at(row.reached()).task.timeoutSeconds));
        }
        if (group.last + 1 == m_steps.count())
            return recorder.succeed();
        recorder.noteCommit();
        if (stop.isRequested())
            return recorder.fail(stop.reason(), stop.message());
    }
}

} // namespace rowcall
