#pragma once

#include "model/data/stopwatch.h"
#include "model/run/run_context.h"

namespace rowcall {

/// Writes one attempt's entries into its run's CommitJournal.
class AttemptJournal
{
public:
    /// `record` and `clock` outlive it.
    AttemptJournal(const RunContext &context, const Attempt &record, const Stopwatch &clock);
    Q_DISABLE_COPY_MOVE(AttemptJournal)

    /// Valid while this lives.
    Receipt receipt();
    void announce(const PendingCommit &commit);
    /// The last that was announced.
    const PendingCommit &pending() const { return *m_pending; }
    /// To be called when the record is complete.
    void noteEnd(const TaskOutput &output);

private:
    const RunContext &m_context;
    const Attempt &m_record;
    const Stopwatch &m_clock;
    std::optional<PendingCommit> m_pending;
};

/// The error of an attempt that is State::Unconfirmed.
QString unconfirmedMessage();

} // namespace rowcall
