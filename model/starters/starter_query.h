#pragma once

#include "model/job/job.h"

namespace rowcall {

class Workspace;

/// Saves `sql` under a free name like `wantedName`, and gives a task that runs it.
Task writeStarterQuery(Workspace &workspace, const QString &wantedName, const QString &sql);

} // namespace rowcall
