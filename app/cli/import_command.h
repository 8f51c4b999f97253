#pragma once

#include "app/cli/call.h"

namespace rowcall {

Command importCommand();

} // namespace rowcall
