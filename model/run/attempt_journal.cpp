#include "model/run/attempt_journal.h"

#include "model/run/sql_executor.h"

namespace rowcall {

AttemptJournal::AttemptJournal(const RunContext &context, const Attempt &record, const Stopwatch &clock)
    : m_context(context)
    , m_record(record)
    , m_clock(clock)
{
}

Receipt AttemptJournal::receipt()
{
    return {m_context.runKey, receiptNoteOf(m_record),
            [this](const PendingCommit &commit) { announce(commit); }};
}

void AttemptJournal::announce(const PendingCommit &commit)
{
    CommitJournal::Entry entry{m_record, outputOf(commit.result), commit.hasReceipt};
    Attempt &attempt = entry.attempt;
    attempt.status.duration = m_clock.elapsedMicroseconds();
    attempt.transaction = commit.transaction;
    if (commit.hasReceipt) {
        attempt.status.state = State::Success;
    } else if (!commit.transaction.isEmpty()) {
        attempt.status.state = State::Interrupted;
        attempt.error = Tr::tr(
            "Rowcall ended while it was committing. A repair asks the server whether that went through.");
    } else {
        attempt.status.state = State::Unconfirmed;
        attempt.error = unconfirmedMessage();
    }
    m_context.journal.append(entry);
    m_pending = commit;
}

void AttemptJournal::noteEnd(const TaskOutput &output)
{
    const bool receiptSaysAll = m_pending && m_pending->hasReceipt && m_record.status.state == State::Success;
    if (m_pending && !receiptSaysAll)
        m_context.journal.append({m_record, output});
}

QString unconfirmedMessage()
{
    return Tr::tr("Its changes may have been written, so a repair leaves it alone. Look at the data, and "
                  "then re-run it or mark it as written.");
}

} // namespace rowcall
