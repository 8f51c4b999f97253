#pragma once

#include "model/job/job.h"

namespace rowcall::edits {

/// What a task that runs the file or job at `path` is called, unless that key is taken.
QString keyAfterPath(const QString &path, const TaskType &type);
/// The key for a task that is about to run `path`: its own, unless it still has the one that it was given.
QString keyForNewPath(const Job &job, const QString &key, const QString &path);

} // namespace rowcall::edits
