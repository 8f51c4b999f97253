#pragma once

#include "model/job/job.h"

namespace rowcall {

class Workspace;

/// The working examples, as their job keys with their titles.
Parameters jobTemplates();

/// Adds the example's job, code and tables to the workspace, and gives the job's key. What exists already is
/// kept.
QString createFromTemplate(Workspace &workspace, const QString &key);

} // namespace rowcall
