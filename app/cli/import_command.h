#pragma once

#include "app/cli/commands.h"

namespace rowcall {

Command importCommand();

} // namespace rowcall
