#pragma once

#include "model/job/job.h"

namespace rowcall {

/// A Databricks job's JSON as a job of Rowcall's, with its paths as they were. What had to be changed, or
/// cannot run, is added to `notes`.
Job fromDatabricks(JsonObject json, QStringList &notes);

/// A job's JSON without Rowcall's own keys.
JsonObject toDatabricks(const Job &job);

} // namespace rowcall
