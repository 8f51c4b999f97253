#pragma once

#include "model/history/records.h"

namespace rowcall {

struct Task;

/// Code as it was in one run, and as it was in another.
using CodeChange = std::pair<Code, Code>;

/// The files whose text differs. A file that only one side ran is no change, since its step may just not have
/// been reached. With `isOneTask`, the two sides are compared whatever their paths.
QList<CodeChange> codeChanges(const QList<Code> &before, const QList<Code> &after, bool isOneTask);

/// "limit 100 → 250" for each value of `after` that `before` has too, and spells otherwise.
QStringList describeValueChanges(const NamedValues &before, const NamedValues &after);
/// The same for the first rows of two sets.
QStringList describeValueChanges(const RowSet &before, const RowSet &after);

/// The loop of `run` that has the name of `loop`, or the name that it remembers. Null if the run has none.
const TaskRecord *sameLoopIn(const RunRecord &run, const Task &loop);

} // namespace rowcall
