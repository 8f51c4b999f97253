#pragma once

#include "app/cli/call.h"

namespace rowcall {

Command runCommand();
Command repairCommand();

} // namespace rowcall
