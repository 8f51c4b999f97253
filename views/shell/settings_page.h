#pragma once

#include "views/shell/page.h"

namespace rowcall {

Page *makeSettingsPage(Project &project);

} // namespace rowcall
