#pragma once

#include "views/documents/project.h"

namespace rowcall {

/// The dialog that lists the workspace's warehouses, and adds, edits and removes them.
void openWarehouseList(QWidget *parent, Project &project);

} // namespace rowcall
