#pragma once

#include "views/documents/page.h"

namespace rowcall {

Page *makeSettingsPage(Project &project);

} // namespace rowcall
