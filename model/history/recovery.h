#pragma once

#include "model/history/commit_journal.h"
#include "model/history/state_store.h"

namespace rowcall {

/// The notes of the receipts that a run has left in the warehouse, by the run's unique key.
using ReceiptSource = std::function<QByteArrayList(const QString &run)>;

/// What has to be known of a running attempt to record after a crash that its steps from `firstStep` to
/// `lastStep` stand.
QByteArray receiptNoteOf(const Attempt &attempt, int firstStep, int lastStep, bool hasMoreSteps);

/// The attempt as it stands when the step that it has reached has committed, and before the next begins.
Attempt beforeNextStep(const Attempt &attempt);
/// The attempts whose end did not reach the history, as their run's journal and receipts show them.
QList<CommitJournal::Entry> recoverAttempts(StateStore &states, const QString &journalPath,
                                            const QByteArrayList &notes);

} // namespace rowcall
