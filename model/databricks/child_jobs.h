#pragma once

#include "model/job/job.h"

namespace rowcall {

/// A For each on Databricks holds one task. This moves the steps of a loop into a job of their own, which
/// it gives, and leaves in the loop a task that runs that job under `childKey`.
Job moveStepsToChildJob(Job &job, const QString &loopKey, const QString &childKey);

} // namespace rowcall
