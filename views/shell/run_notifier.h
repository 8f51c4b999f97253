#pragma once

#include "views/documents/project.h"

namespace rowcall {

/// Tells the desktop when a long run ends while `window` is not the active one.
void notifyOfLongRuns(Project &project, QWidget *window);

} // namespace rowcall
