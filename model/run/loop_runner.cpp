#include "model/run/loop_runner.h"

#include "model/data/stopwatch.h"
#include "model/data/wording.h"
#include "model/run/batch_pace.h"
#include "model/run/batch_runner.h"

#include <QThreadPool>

#include <atomic>

namespace rowcall {
namespace {

class LoopRunner
{
public:
    LoopRunner(const RunContext &context, const Task &loop, const TaskRecord &before)
        : m_context(context)
        , m_loop(loop)
        , m_record{.subject = {before.id},
                   .status = {State::Running, before.status.attempts + 1, m_clock.startMicroseconds()},
                   .output = before.output}
    {
    }

    Outcome run(const QSet<int> &only, Scope &scope)
    {
        std::optional<PreparedTask> nested;
        try {
            loadInputs(scope);
            nested.emplace(m_context, *m_context.snapshot.job.stepsOf(m_loop.key).first(), scope);
            nested->parameters.checkKeys(m_inputs);
        } catch (const Error &error) {
            return finish(State::Failed, error.message());
        }
        choose(only);

        BatchPace pace(batchingOf(*nested));
        QThreadPool pool;
        pool.setMaxThreadCount(m_loop.loop.concurrency);
        for (qsizetype worker = 0; worker < std::min<qsizetype>(m_loop.loop.concurrency, m_queue.size());
             ++worker)
            pool.start([&] { m_context.guarded([&] { work(*nested, pace); }); });
        pool.waitForDone();
        return conclude();
    }

private:
    void loadInputs(Scope &scope)
    {
        History &history = m_context.history;
        if (m_record.output.id == 0) {
            const RowSelection &selection = m_context.selection;
            m_inputs = !selection.isEverything() && lookupOf(m_loop) == selection.lookup
                           ? LoopInputs(selection.pick(scope.outputOf(selection.lookup)))
                           : LoopInputs::resolve(m_loop, scope);
            m_statuses.resize(m_inputs.count());
            history.recordAttempt(m_context.runId, m_record, State::Queued, TaskOutput::of(m_inputs.rows()));
        } else {
            m_inputs = LoopInputs(history.inputs(m_record.output, 0, m_record.output.count));
            const QList<Status> saved = history.statuses(m_record.output.id, 0, m_inputs.count());
            m_statuses.assign(saved.begin(), saved.end());
            history.recordAttempt(m_context.runId, m_record, State::Queued);
        }
        // The inputs are on disk before any iteration can write, so a repair after a crash has them.
        history.flush(m_context.runId);
        m_record.output = history.attempts(m_record.subject).last().output;
    }

    void choose(const QSet<int> &only)
    {
        for (int number = 1; number <= m_inputs.count(); ++number) {
            const State state = m_statuses[number - 1].state;
            if (state != State::Success && state != State::Unconfirmed
                && (only.isEmpty() || only.contains(number)))
                m_queue << number;
        }
    }

    bool hasTooManyFailures() const
    {
        return m_loop.loop.stopAfterFailures > 0 && m_failures >= m_loop.loop.stopAfterFailures;
    }

    void work(const PreparedTask &nested, BatchPace &pace)
    {
        BatchRunner runner(m_context, nested, m_record.output.id, m_inputs, m_statuses);
        while (!m_context.stop.isRequested() && !hasTooManyFailures()) {
            const qsizetype wanted = pace.nextSize();
            const qsizetype next = m_taken.fetch_add(wanted);
            if (next >= m_queue.size())
                return;
            const std::span<const int> numbers(m_queue.constData() + next,
                                               size_t(std::min(wanted, m_queue.size() - next)));
            const Stopwatch clock;
            const qsizetype batched = runner.run(numbers);
            pace.note(qsizetype(numbers.size()), batched, clock.elapsedMicroseconds());
            m_failures += int(std::ranges::count_if(
                numbers, [this](int number) { return isFailure(m_statuses[number - 1].state); }));
        }
    }

    Batching batchingOf(const PreparedTask &nested) const
    {
        // A timeout and a limit on failures are about single iterations.
        const bool isAllowed = m_queue.size() >= BatchPace::minLoopSize && !m_loop.loop.oneByOne
                               && nested.task.timeoutSeconds == 0 && m_loop.loop.stopAfterFailures == 0;
        return isAllowed ? nested.executor->batching() : Batching::None;
    }

    Outcome conclude()
    {
        Tally tally;
        for (const Status &status : m_statuses)
            ++tally[status.state];
        if (tally[State::Success] == tally.total())
            return finish(State::Success, {});
        if (m_context.stop.isRequested())
            return finish(m_context.stop.reason(), m_context.stop.message());

        QString error = Tr::tr("%1 of %2 iterations did not succeed.")
                            .arg(grouped(tally.total() - tally[State::Success]), grouped(tally.total()));
        if (hasTooManyFailures() && m_taken < m_queue.size())
            error += ' '
                     + counted(m_failures, Tr::tr("The loop stopped after %1 failure."),
                               Tr::tr("The loop stopped after %1 failures."));
        if (tally[State::Unconfirmed] > 0)
            error += ' '
                     + counted(tally[State::Unconfirmed],
                               Tr::tr("%1 may have been written, and runs again only if it is chosen."),
                               Tr::tr("%1 may have been written, and run again only if they are chosen."));
        return finish(State::Failed, error);
    }

    Outcome finish(State state, const QString &error)
    {
        m_record.status.state = state;
        m_record.status.duration = m_clock.elapsedMicroseconds();
        m_record.error = error;
        return {m_record.status, m_context.history.recordAttempt(m_context.runId, m_record, State::Running)};
    }

    const RunContext &m_context;
    const Task &m_loop;
    Stopwatch m_clock;
    Attempt m_record;
    LoopInputs m_inputs;
    std::vector<Status> m_statuses;
    QList<int> m_queue;
    std::atomic<qsizetype> m_taken = 0;
    std::atomic<int> m_failures = 0;
};

} // namespace

Outcome runLoop(const RunContext &context, const Task &loop, const TaskRecord &before, const QSet<int> &only,
                Scope &scope)
{
    return LoopRunner(context, loop, before).run(only, scope);
}

} // namespace rowcall
