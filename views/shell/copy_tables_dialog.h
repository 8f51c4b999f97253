#pragma once

#include "views/documents/project.h"

namespace rowcall {

/// Asks which tables of a server to copy, then writes and opens the job for that. It starts at the warehouse
/// and schema of `place`, as far as that has them.
void askForTablesToCopy(QWidget *parent, Project &project, const TableName &place = {});

} // namespace rowcall
