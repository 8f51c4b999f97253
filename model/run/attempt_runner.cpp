#include "model/run/attempt_runner.h"

#include "model/data/json.h"
#include "model/data/value_text.h"
#include "model/data/wording.h"
#include "model/run/attempt_journal.h"
#include "model/run/sql_executor.h"

namespace rowcall {
namespace {

// A long value is in the history already, as an input or an output.
constexpr qsizetype maxRecordedLength = 2000;
constexpr size_t maxRecordedItems = 100;

Value abridgedValue(const Value &value)
{
    if (value.isNull())
        return value;
    if (value.kind() == Kind::List && value.parts().size() > maxRecordedItems)
        return Value::text(Tr::tr("[a list of %1 items]").arg(grouped(qint64(value.parts().size()))));
    const bool mayBeLong =
        value.type().isNested() || value.kind() == Kind::Text || value.kind() == Kind::Blob;
    if (mayBeLong && toUtf8Text(value).size() > maxRecordedLength)
        return Value::text(abridged(toText(value), maxRecordedLength));
    return value;
}

} // namespace

QByteArray describeParameters(const NamedValues &parameters)
{
    NamedValues brief;
    for (const auto &[name, value] : parameters)
        brief.emplace_back(name, abridgedValue(value));
    return toJson(Value::record(std::move(brief)));
}

qint64 childRunToRepair(const RunContext &context, const Task &task, const Subject &subject,
                        const Status &before)
{
    const bool isOutdatedTask = subject.iteration == 0 && before.state == State::Queued;
    if (!task.runsJob() || before.attempts == 0 || isOutdatedTask)
        return 0;
    context.history.flush(context.runId);
    return context.history.latestAttempts(subject.owner, subject.iteration - 1, 1).first().childRunId;
}

PreparedTask::PreparedTask(const RunContext &context, const Task &task, Scope &scope)
    : task(task)
    , executor(createExecutor(task, {context.snapshot, context.environment, scope, &context.childRuns}))
    , parameters(task, scope)
    , codeId(executor->code().id())
{
    context.history.recordCode(context.runId, executor->code());
}

AttemptRunner::AttemptRunner(const RunContext &context, const PreparedTask &prepared)
    : m_context(context)
    , m_prepared(prepared)
{
}

Worker &AttemptRunner::worker()
{
    if (!m_worker)
        m_worker = m_prepared.executor->createWorker();
    return *m_worker;
}

Outcome AttemptRunner::run(const Subject &subject, const Status &before, const Value &input)
{
    const RetryPolicy &policy = m_prepared.task.retry;
    Outcome outcome{before};
    for (qint64 retries = 0;; ++retries) {
        const Stopwatch clock;
        outcome = attempt(subject, outcome.status, input, clock);
        const State state = outcome.status.state;
        const bool wantsRetry = state == State::Failed || (state == State::TimedOut && policy.onTimeout);
        const auto nextStart = clock.start() + std::chrono::milliseconds(policy.minIntervalMillis);
        if (!wantsRetry || retries == policy.maxRetries || !sleepUntil(nextStart, m_context.stop.token()))
            return outcome;
    }
}

Outcome AttemptRunner::attempt(const Subject &subject, const Status &before, const Value &input,
                               const Stopwatch &clock)
{
    Attempt record{.subject = subject,
                   .status = {State::Running, before.attempts + 1, clock.startMicroseconds()},
                   .codeId = m_prepared.codeId};
    std::stop_source stop;
    AttemptCall call{.stop = stop.get_token()};
    try {
        call.parameters = m_prepared.parameters.resolve(input, subject.iteration, record.status.attempts);
        record.parameters = describeParameters(call.parameters);
    } catch (const Error &error) {
        record.error = error.message();
    }
    call.output.childRunId = childRunToRepair(m_context, m_prepared.task, subject, before);
    AttemptJournal journal(m_context, record, clock);
    call.receipt = journal.receipt();
    call.beforeWriting = [&journal] { journal.announce({}); };
    m_context.history.recordAttempt(m_context.runId, record, before.state, call.output);
    call.onProgress = [&] {
        // Tables are stored once, at the end.
        m_context.history.recordAttempt(m_context.runId, record, State::Running,
                                        {.log = call.output.log, .childRunId = call.output.childRunId});
    };

    const std::stop_callback stopWithRun(m_context.stop.token(), [&stop] { stop.request_stop(); });
    try {
        const Deadline deadline(m_prepared.task.timeoutSeconds, [&stop] { stop.request_stop(); });
        if (record.error.isEmpty())
            worker().run(call);
    } catch (const UnconfirmedCommit &error) {
        record.error = unconfirmedMessage() + '\n' + error.message();
        record.transaction = journal.pending().transaction;
        record.status.state = State::Unconfirmed;
        call.output = outputOf(journal.pending().result);
    } catch (const Error &error) {
        record.error = error.message();
    }

    // An attempt that got through counts, even if it was told to stop: its writes are committed.
    if (record.status.state == State::Running)
        record.status.state = record.error.isEmpty() ? State::Success : State::Failed;
    if (record.status.state == State::Failed && m_context.stop.isRequested()) {
        record.status.state = m_context.stop.reason();
        record.error = m_context.stop.message();
    } else if (record.status.state == State::Failed && stop.stop_requested()) {
        record.status.state = State::TimedOut;
        record.error =
            Tr::tr("It ran for longer than its timeout of %1 s.").arg(m_prepared.task.timeoutSeconds);
    }
    if (record.status.state == State::Success)
        call.output.appendedTable.clear();
    else if (!call.output.appendedTable.isEmpty())
        record.error +=
            '\n'
            + Tr::tr(
                  "It had already added rows to %1, so a repair leaves it alone. Remove them and re-run it.")
                  .arg(call.output.appendedTable);
    record.status.duration = clock.elapsedMicroseconds();

    const qint64 outputId =
        m_context.history.recordAttempt(m_context.runId, record, State::Running, call.output);
    journal.noteEnd(call.output);
    return {record.status, outputId, call.output};
}

} // namespace rowcall
