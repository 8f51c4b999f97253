#pragma once

#include "model/warehouse/server/server_settings.h"

namespace rowcall {

ServerKind sparkKind();

} // namespace rowcall
