#pragma once

#include "model/warehouse/server/secrets.h"

namespace rowcall {

/// Asks for a secret without showing it. Null if nobody is at a terminal.
Secrets::Prompt terminalPrompt();

} // namespace rowcall
