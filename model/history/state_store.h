#pragma once

#include "model/history/records.h"
#include "model/history/sqlite_database.h"

#include <optional>

namespace rowcall {

/// The history's states, times, errors and logs, in SQLite. Used by one thread.
class StateStore
{
public:
    /// Refuses a file of a newer format, untouched.
    explicit StateStore(const QString &path);

    void inTransaction(const std::function<void()> &work) { m_database.inTransaction(work); }

    /// The first of 2^32 ids that nobody has had or will get.
    qint64 reserveIds();
    /// Gives the run and its tasks their ids if they are new.
    void assignIds(RunRecord &run);
    void saveRun(const RunRecord &run);
    void saveSummary(const RunSummary &summary);
    void saveTaskState(qint64 taskId, State state);
    void saveAttempt(const Attempt &attempt);
    void addToTally(qint64 inputsId, const Tally &change);
    /// Works the tally out from the attempts.
    void countAgain(qint64 inputsId);
    QList<IterationChange> markOutdated(const OutdatedIterations &iterations);
    void saveCode(const Code &code);
    /// Of what a run has left active, marks the running as interrupted and the queued as skipped.
    void closeUnfinished(qint64 runId);
    void renameJob(const QString &from, const QString &to);
    void saveFix(qint64 inputsId, const InputFix &fix);

    /// Newest first; of all jobs if `job` is empty.
    QList<RunSummary> runs(const QString &job);
    std::optional<RunRecord> run(qint64 id);
    /// Oldest first.
    QList<Attempt> attempts(const Subject &subject);
    /// For `count` iterations from the index `first` on. One without an attempt has the default Status.
    QList<Status> statuses(qint64 inputsId, qsizetype first, qsizetype count);
    QList<Attempt> latestAttempts(qint64 inputsId, qsizetype first, qsizetype count);
    Code code(qint64 id);
    QList<qint64> activeRunIds();
    /// By iteration, then oldest first.
    QList<InputFix> fixes(qint64 inputsId);
    /// Visits the latest attempt of each iteration that has failed or timed out, in order, without its log.
    void forEachFailure(qint64 inputsId, const std::function<void(const Attempt &)> &visit);
    /// The latest attempts of a task, or of a loop's iterations, that have not succeeded but may have left
    /// writes.
    QList<Attempt> attemptsInDoubt(qint64 owner);
    /// Of the code that the iterations' latest attempts ran.
    QList<qint64> codeIds(qint64 inputsId);

    SqliteDatabase &database() { return m_database; }

private:
    SqliteDatabase m_database;
};

} // namespace rowcall
