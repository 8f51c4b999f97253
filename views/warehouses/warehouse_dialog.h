#pragma once

#include "views/documents/project.h"

namespace rowcall {

/// Edits and tests an outside warehouse's settings. One without an id is new.
void openWarehouseDialog(QWidget *parent, Project &project, const ServerSettings &settings);

} // namespace rowcall
