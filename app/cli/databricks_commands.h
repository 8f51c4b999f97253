#pragma once

#include "app/cli/call.h"

namespace rowcall {

Command importJobCommand();
Command exportJobCommand();

} // namespace rowcall
