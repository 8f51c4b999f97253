#pragma once

#include "model/history/attempt_with_tables.h"

#include <condition_variable>
#include <map>
#include <mutex>

namespace rowcall {

/// The records that wait to be written to the history, by run. Safe to use from any thread. Adding waits
/// while it is full, and throws if an earlier record of that run could not be written.
class RecordQueue
{
public:
    /// The records of one run that will be written together.
    struct Group
    {
        QList<Code> code;
        QHash<qint64, State> taskStates;
        std::vector<AttemptWithTables> attempts;
        /// Where an attempt's start waits, to be replaced if its end comes in time.
        QHash<std::pair<qint64, int>, size_t> started;
        QHash<qint64, TallyChange> tallyChanges;
    };

    /// `onFirstRecord` is called when it stops being empty.
    explicit RecordQueue(std::function<void()> onFirstRecord);

    /// Forgets the run's failure. Tables get their ids from `firstRowsId` on.
    void beginPass(qint64 runId, qint64 firstRowsId);
    void addCode(qint64 runId, const Code &code);
    void addTaskState(qint64 runId, qint64 taskId, State state);
    /// See History::recordAttempt().
    qint64 addAttempt(qint64 runId, Attempt attempt, const Status &before, const TaskOutput &output,
                      const QList<AttemptReport> &steps);
    std::map<qint64, Group> takeAll();

    void noteFailure(qint64 runId, const QString &message);
    /// Nothing if all its records have been written so far.
    QString failureOf(qint64 runId);

private:
    /// The group may be used while `lock` is held.
    Group &groupOf(qint64 runId, std::unique_lock<std::mutex> &lock);

    std::function<void()> m_onFirstRecord;
    std::mutex m_mutex;
    std::condition_variable m_taken;
    std::map<qint64, Group> m_groups;
    size_t m_queuedAttempts = 0;
    qsizetype m_queuedBytes = 0;
    QHash<qint64, QString> m_failureByRun;
    qint64 m_nextRowsId = 0;
};

} // namespace rowcall
