#include "model/run/batch_runner.h"

#include "model/data/stopwatch.h"
#include "model/run/attempt_journal.h"

#include <deque>

namespace rowcall {
namespace {

constexpr size_t minBatchSize = 4;

} // namespace

BatchRunner::BatchRunner(const RunContext &context, const PreparedTask &prepared, qint64 inputsId,
                         const LoopInputs &inputs, std::vector<Status> &statuses)
    : m_context(context)
    , m_prepared(prepared)
    , m_inputsId(inputsId)
    , m_inputs(inputs)
    , m_statuses(statuses)
    , m_single(context, prepared)
{
}

Attempt BatchRunner::nextAttempt(int number, qint64 start) const
{
    return {.subject = {m_inputsId, number},
            .status = {State::Running, m_statuses[number - 1].attempts + 1, start},
            .codeId = m_prepared.codeId};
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
        m_context.history.recordAttempt(m_context.runId, stopped, State::Running);
        status = stopped.status;
    }
}

qsizetype BatchRunner::run(std::span<const int> numbers)
{
    if (numbers.size() < minBatchSize || m_context.stop.isRequested()) {
        for (const int number : numbers)
            runAlone(number);
        return 0;
    }
    QList<int> resolved;
    QList<Bindings> parameters;
    QList<int> alone;
    for (const int number : numbers) {
        try {
            parameters << m_prepared.parameters.resolve(m_inputs.item(number - 1), number,
                                                        m_statuses[number - 1].attempts + 1);
            resolved << number;
        } catch (const Error &) {
            alone << number;
        }
    }
    qsizetype batched = 0;
    std::vector<bool> isPlanned(resolved.size());
    for (const Batch<TaskOutput> &batch :
         resolved.isEmpty() ? QList<Batch<TaskOutput>>()
                            : m_single.worker().planBatches(parameters, m_context.stop.token())) {
        for (const qsizetype member : batch.members)
            isPlanned[member] = true;
        const QList<int> left = runBatch(batch, resolved, parameters);
        const std::span<const int> toNarrow(left.constData(), size_t(left.size()));
        batched += batch.members.size() - left.size();
        batched += run(toNarrow.first(toNarrow.size() / 2));
        batched += run(toNarrow.subspan(toNarrow.size() / 2));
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

QList<int> BatchRunner::runBatch(const Batch<TaskOutput> &batch, const QList<int> &numbers,
                                 const QList<Bindings> &parameters)
{
    QList<int> members;
    for (const qsizetype member : batch.members)
        members << numbers[member];
    if (m_context.stop.isRequested())
        return members;

    const Stopwatch clock;
    std::vector<Attempt> records;
    records.reserve(members.size());
    std::deque<AttemptJournal> journals;
    QList<Receipt> receipts;
    for (const qsizetype member : batch.members) {
        Attempt &record = records.emplace_back(nextAttempt(numbers[member], clock.startMicroseconds()));
        record.status.batchSize = int(members.size());
        record.parameters = describeParameters(parameters[member]);
        if (batch.takesReceipts)
            receipts << journals.emplace_back(m_context, record, clock).receipt();
        // The attempt is not counted yet: if the batch fails, the iteration makes it again under the same
        // number.
        Status &status = m_statuses[numbers[member] - 1];
        m_context.history.recordAttempt(m_context.runId, record, status.state);
        status = {State::Running, status.attempts, record.status.start};
    }
    QList<TaskOutput> outputs;
    try {
        outputs = batch.run(receipts, m_context.stop.token());
    } catch (const Error &) {
        return members;
    }
    const qint64 duration = clock.elapsedMicroseconds();
    for (qsizetype i = 0; i < members.size(); ++i) {
        Attempt &record = records[i];
        record.status.state = State::Success;
        record.status.duration = duration;
        m_statuses[members[i] - 1] = record.status;
        m_context.history.recordAttempt(m_context.runId, std::move(record), State::Running, outputs.at(i));
    }
    return {};
}

} // namespace rowcall
