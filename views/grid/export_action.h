#pragma once

#include "views/documents/project.h"
#include "views/grid/grid_model.h"
#include "views/support/commands.h"

namespace rowcall {

/// Offers Export in `scope`: it asks for a file, and writes all of the model's rows to it in the background.
QAction *offerExport(Commands &commands, QWidget *scope, Project &project, GridModel &model,
                     const std::function<QString()> &suggestedName);

} // namespace rowcall
