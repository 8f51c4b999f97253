#pragma once

#include "model/history/commit_journal.h"
#include "model/history/state_store.h"

namespace rowcall {

/// The notes of the receipts that a run has left in the warehouse, by the run's unique key.
using ReceiptSource = std::function<QByteArrayList(const QString &run)>;

/// What has to be known of a running attempt to record its success after a crash.
QByteArray receiptNoteOf(const Attempt &attempt);
/// The attempts whose end did not reach the history, as their run's journal and receipts show them.
QList<CommitJournal::Entry> recoverAttempts(StateStore &states, const QString &journalPath,
                                            const QByteArrayList &notes);

} // namespace rowcall
