#pragma once

#include "app/cli/call.h"

namespace rowcall {

Command checkCommand();

} // namespace rowcall
