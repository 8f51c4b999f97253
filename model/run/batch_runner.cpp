#include "model/run/batch_runner.h"

#include "model/data/stopwatch.h"
#include "model/run/attempt_recorder.h"

#include <deque>

namespace rowcall {
namespace {

constexpr size_t minBatchSize = 4;

/// If a batch fails, each of its iterations makes the attempt again under the same number.
Status uncounted(const Status &running)
{
    return {State::Running, running.attempts - 1, running.start};
}

} // namespace

BatchRunner::BatchRunner(const RunContext &context, const PreparedSteps &steps, Batching batching,
                         qint64 inputsId, const LoopInputs &inputs, std::vector<Status> &statuses)
    : m_context(context)
    , m_steps(steps)
    , m_batching(batching)
    , m_inputsId(inputsId)
    , m_inputs(inputs)
    , m_statuses(statuses)
    , m_single(context, steps)
{
}

Attempt BatchRunner::nextAttempt(int number, qint64 start) const
{
    return {.subject = {m_inputsId, number},
            .status = {State::Running, m_statuses[number - 1].attempts + 1, start},
            .codeId = m_steps.at(0).codeId,
            .pass = m_context.pass};
}

void BatchRunner::runAlone(int number)
{
    Status &status = m_statuses[number - 1];
    if (!m_context.stop.isRequested()) {
        status = m_single.run({m_inputsId, number}, status, m_inputs.item(number - 1)).status;
    } else if (status.state == State::Running) {
        Attempt stopped = nextAttempt(number, status.start);
        stopped.status.state = m_context.stop.reason();
        stopped.error = m_context.stop.message();
        m_context.history.recordAttempt(m_context.runId, stopped, status);
        status = stopped.status;
    }
}

qsizetype BatchRunner::run(std::span<const int> numbers)
{
    if (numbers.size() >= minBatchSize && !m_context.stop.isRequested())
        return m_batching == Batching::OneCommit ? runWrites(numbers) : runQueries(numbers);
    for (const int number : numbers)
        runAlone(number);
    return 0;
}

qsizetype BatchRunner::runHalves(std::span<const int> numbers)
{
    const qsizetype batched = run(numbers.first(numbers.size() / 2));
    return batched + run(numbers.subspan(numbers.size() / 2));
}

std::optional<Bindings> BatchRunner::parametersOf(int number, int step) const
{
    try {
        return m_steps.at(step).parameters.resolve(
            {m_inputs.item(number - 1), number, m_statuses[number - 1].attempts + 1});
    } catch (const Error &) {
        return std::nullopt;
    }
}

qsizetype BatchRunner::runQueries(std::span<const int> numbers)
{
    QList<int> resolved;
    QList<Bindings> parameters;
    QList<int> alone;
    for (const int number : numbers) {
        if (std::optional<Bindings> values = parametersOf(number, 0)) {
            parameters << std::move(*values);
            resolved << number;
        } else {
            alone << number;
        }
    }
    qsizetype batched = 0;
    std::vector<bool> isPlanned(resolved.size());
    for (const Batch<TaskOutput> &batch : resolved.isEmpty() ? QList<Batch<TaskOutput>>()
                                                             : m_single.stepRunner().worker(0).planBatches(
                                                                   parameters, m_context.stop.token())) {
        QList<int> members;
        for (const qsizetype member : batch.members) {
            isPlanned[member] = true;
            members << resolved[member];
        }
        const bool isAnswered = !m_context.stop.isRequested() && answerTogether(batch, members, parameters);
        batched += isAnswered ? members.size() : runHalves({members.constData(), size_t(members.size())});
    }
    for (qsizetype i = 0; i < resolved.size(); ++i) {
        if (!isPlanned[i])
            alone << resolved[i];
    }
    std::ranges::sort(alone);
    for (const int number : std::as_const(alone))
        runAlone(number);
    return batched;
}

bool BatchRunner::answerTogether(const Batch<TaskOutput> &batch, const QList<int> &numbers,
                                 const QList<Bindings> &parameters)
{
    const Stopwatch clock;
    std::vector<Attempt> records;
    records.reserve(numbers.size());
    for (qsizetype i = 0; i < numbers.size(); ++i) {
        Attempt &record = records.emplace_back(nextAttempt(numbers[i], clock.startMicroseconds()));
        record.status.batchSize = int(numbers.size());
        record.parameters = describeParameters(parameters[batch.members[i]]);
        Status &status = m_statuses[numbers[i] - 1];
        m_context.history.recordAttempt(m_context.runId, record, status);
        status = uncounted(record.status);
    }
    QList<TaskOutput> outputs;
    try {
        outputs = batch.run(m_context.stop.token());
    } catch (const Error &) {
        return false;
    }
    const qint64 duration = clock.elapsedMicroseconds();
    for (qsizetype i = 0; i < numbers.size(); ++i) {
        Attempt &record = records[i];
        record.status.state = State::Success;
        record.status.duration = duration;
        const Status before = std::exchange(m_statuses[numbers[i] - 1], record.status);
        m_context.history.recordAttempt(m_context.runId, std::move(record), before, outputs.at(i));
    }
    return true;
}

qsizetype BatchRunner::runWrites(std::span<const int> numbers)
{
    bool canShare = true;
    for (int step = 0; canShare && step < m_steps.count(); ++step) {
        QList<Bindings> parameters;
        for (const int number : numbers) {
            std::optional<Bindings> values = parametersOf(number, step);
            if (!values || m_statuses[number - 1].standingSteps > 0)
                return runHalves(numbers);
            parameters << std::move(*values);
        }
        canShare = m_single.stepRunner().worker(step).canShareCommit(parameters);
    }
    if (canShare)
        return commitTogether(numbers) ? qsizetype(numbers.size()) : runHalves(numbers);
    for (const int number : numbers)
        runAlone(number);
    return 0;
}

bool BatchRunner::commitTogether(std::span<const int> numbers)
{
    const Stopwatch clock;
    const StepGroup all{0, m_steps.count() - 1,
                        m_steps.at(0).executor->sharedWarehouse(m_context.stop.token())};
    std::deque<RowWork> rows;
    std::deque<AttemptRecorder> recorders;
    QList<RowWork *> members;
    StepRunner::Setting setting{.stop = m_context.stop.token()};
    for (const int number : numbers) {
        Status &status = m_statuses[number - 1];
        members << &rows.emplace_back(m_steps, m_inputs.item(number - 1), number, status.attempts + 1);
        AttemptRecorder &recorder = recorders.emplace_back(
            m_context, rows.back(), Subject{m_inputsId, number}, status, clock, int(numbers.size()));
        setting.receipts << recorder.receiptFor(all);
        recorder.noteProgress();
        status = uncounted(recorder.status());
    }
    try {
        m_single.stepRunner().run(members, all, setting);
    } catch (const Error &) {
        return false;
    }
    for (size_t i = 0; i < numbers.size(); ++i)
        m_statuses[numbers[i] - 1] = recorders[i].succeed().status;
    return true;
}

} // namespace rowcall
