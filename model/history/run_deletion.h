#pragma once

#include "model/history/state_store.h"

#include <QDate>

namespace rowcall {

/// Removes runs and their child runs from the state store, and gives them. Throws, with nothing removed, for
/// a run that is missing or going, or whose parent stays.
QList<RunSummary> removeRuns(StateStore &states, const QList<qint64> &ids);
/// The ids of all stored rows that the state store still points to.
std::vector<qint64> rowIdsInUse(StateStore &states);

/// The runs that started before `day` in local time, have ended, and are not part of another.
QList<qint64> deletableRunsBefore(const QList<RunSummary> &runs, QDate day);

} // namespace rowcall
