#pragma once

#include "app/cli/call.h"

namespace rowcall {

Command runsCommand();
Command showCommand();
Command resultsCommand();
Command deleteRunsCommand();

} // namespace rowcall
