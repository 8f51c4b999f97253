#pragma once

#include "app/cli/call.h"

namespace rowcall {

Command resultsCommand();
Command deleteRunsCommand();

} // namespace rowcall
