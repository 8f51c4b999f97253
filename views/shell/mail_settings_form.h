#pragma once

#include "views/documents/project.h"

namespace rowcall {

/// The workspace's mail server, with buttons to test and to save it.
QWidget *makeMailSettingsForm(Project &project);

} // namespace rowcall
