#include "model/history/record_queue.h"

namespace rowcall {

namespace {

// Past these, workers wait for the disk, so that memory stays bounded.
constexpr size_t maxQueuedAttempts = 50'000;
constexpr qsizetype maxQueuedBytes = 64'000'000;

} // namespace

RecordQueue::RecordQueue(std::function<void()> onFirstRecord)
    : m_onFirstRecord(std::move(onFirstRecord))
{
}

void RecordQueue::beginPass(qint64 runId, qint64 firstRowsId)
{
    const std::lock_guard lock(m_mutex);
    m_nextRowsId = firstRowsId;
    m_failureByRun.remove(runId);
}

RecordQueue::Group &RecordQueue::groupOf(qint64 runId, std::unique_lock<std::mutex> &lock)
{
    m_taken.wait(lock,
                 [this] { return m_queuedAttempts < maxQueuedAttempts && m_queuedBytes < maxQueuedBytes; });
    if (m_failureByRun.contains(runId))
        throw Error(m_failureByRun[runId]);
    if (m_groups.empty())
        m_onFirstRecord();
    return m_groups[runId];
}

void RecordQueue::addCode(qint64 runId, const Code &code)
{
    std::unique_lock lock(m_mutex);
    groupOf(runId, lock).code << code;
}

void RecordQueue::addTaskState(qint64 runId, qint64 taskId, State state)
{
    std::unique_lock lock(m_mutex);
    groupOf(runId, lock).taskStates[taskId] = state;
}

qint64 RecordQueue::addAttempt(qint64 runId, Attempt attempt, const Status &before, const TaskOutput &output,
                               const QList<AttemptReport> &steps)
{
    std::unique_lock lock(m_mutex);
    Group &group = groupOf(runId, lock);
    const size_t sizeBefore = group.attempts.size();
    const auto [owner, iteration] = attempt.subject;
    const State state = attempt.status.state;
    if (iteration > 0) {
        TallyChange &change = group.tallyChanges[owner];
        change.add(before, -1);
        change.add(attempt.status, 1);
    } else {
        group.taskStates[owner] = state;
    }
    for (const AttemptReport &step : steps)
        m_queuedBytes +=
            group.attempts.emplace_back(step.attempt, step.output, AttemptWithTables::Step, m_nextRowsId)
                .byteSize();
    AttemptWithTables record(std::move(attempt), output, AttemptWithTables::Whole, m_nextRowsId);
    const qint64 outputId = record.attempt().output.id;
    m_queuedBytes += record.byteSize();
    const auto started = group.started.constFind({owner, iteration});
    if (started != group.started.constEnd()) {
        group.attempts[*started] = std::move(record);
        if (state != State::Running)
            group.started.erase(started);
    } else {
        if (state == State::Running)
            group.started.insert({owner, iteration}, group.attempts.size());
        group.attempts.push_back(std::move(record));
    }
    m_queuedAttempts += group.attempts.size() - sizeBefore;
    return outputId;
}

std::map<qint64, RecordQueue::Group> RecordQueue::takeAll()
{
    const std::lock_guard lock(m_mutex);
    m_queuedAttempts = 0;
    m_queuedBytes = 0;
    m_taken.notify_all();
    return std::exchange(m_groups, {});
}

void RecordQueue::noteFailure(qint64 runId, const QString &message)
{
    const std::lock_guard lock(m_mutex);
    m_failureByRun[runId] = message;
}

QString RecordQueue::failureOf(qint64 runId)
{
    const std::lock_guard lock(m_mutex);
    return m_failureByRun.value(runId);
}

} // namespace rowcall
