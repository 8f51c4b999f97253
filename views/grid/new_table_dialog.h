#pragma once

#include "views/documents/project.h"

namespace rowcall {

/// Asks for a name and columns, creates the table in the local warehouse, and shows it.
void openNewTableDialog(QWidget *parent, Project &project);

} // namespace rowcall
