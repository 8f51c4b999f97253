#pragma once

#include "model/data/stopwatch.h"
#include "model/run/row_work.h"
#include "model/run/run_context.h"

namespace rowcall {

/// Writes one attempt into the history as it goes, and into its run's CommitJournal before its writes last.
class AttemptRecorder
{
public:
    /// The attempt begins at the step that `row` has reached. `row` and `clock` outlive this.
    AttemptRecorder(const RunContext &context, RowWork &row, const Subject &subject, const Status &before,
                    const Stopwatch &clock, int batchSize = 0);
    Q_DISABLE_COPY_MOVE(AttemptRecorder)

    /// As it was last recorded.
    const Status &status() const { return m_recorded; }
    /// Valid while this lives.
    Receipt receiptFor(const StepGroup &group);
    /// Records the start of a step, and lets its worker report.
    void follow(AttemptCall &call);
    void noteProgress();
    /// The step that the row has reached has committed, and more follow.
    void noteCommit();
    Outcome succeed();
    Outcome fail(State state, const QString &message, const ErrorDetails &details = {});

    /// The error of the present step, if it is not known whether its work was done.
    QString doubtMessage() const;

private:
    Attempt recordAs(State state) const;
    /// Of the steps from `first` to before `end`.
    QList<AttemptReport> reportsOf(int first, int end) const;
    CommitJournal::Entry entryFor(Attempt attempt, const TaskOutput &output) const;
    CommitJournal::Entry entryAfterCommit() const;
    void announce(const PendingCommit &commit, bool hasOutput);
    void journalCommit();
    qint64 record(const Attempt &attempt, const TaskOutput &output, int passedSteps);

    const RunContext &m_context;
    RowWork &m_row;
    const Stopwatch &m_clock;
    Attempt m_base;
    Status m_recorded;
    int m_firstStep;
    int m_recordedSteps;
    int m_journaledSteps;
    std::optional<PendingCommit> m_pending; ///< Of the present group.
};

/// The error of an attempt that is State::Unconfirmed.
QString unconfirmedMessage();
/// Parameter values as an attempt's record keeps them.
QByteArray describeParameters(const NamedValues &parameters);

} // namespace rowcall
