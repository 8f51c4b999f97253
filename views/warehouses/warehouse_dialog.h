#pragma once

#include "views/documents/project.h"

namespace rowcall {

class Dialog;

/// Edits and tests an outside warehouse's settings. One without an id is new.
void openWarehouseDialog(QWidget *parent, Project &project, const ServerSettings &settings);

/// For a dialog that can take the warehouse away from tables that are being edited.
void mentionUnsavedTables(Dialog &dialog, Project &project, const QString &warehouse);

} // namespace rowcall
