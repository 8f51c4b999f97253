#pragma once

#include "views/documents/project.h"

namespace rowcall {

/// Shows the workspace's time zone, and sets another.
QWidget *makeTimeZoneForm(Project &project);

} // namespace rowcall
