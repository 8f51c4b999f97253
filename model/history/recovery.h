#pragma once

#include "model/history/state_store.h"

namespace rowcall {

/// The notes of the receipts that a run has left in the warehouse, by the run's unique key.
using ReceiptSource = std::function<QByteArrayList(const QString &run)>;

/// What has to be known of a running attempt to record its success after a crash.
QByteArray receiptNoteOf(const Attempt &attempt);
/// Records as successes the attempts whose writes were committed, but whose end did not reach the history.
void applyReceipts(StateStore &states, const QByteArrayList &notes);

} // namespace rowcall
