#pragma once

#include "app/cli/call.h"

namespace rowcall {

Command sqlCommand();

} // namespace rowcall
