#pragma once

#include "model/warehouse/server/server_settings.h"

namespace rowcall {

ServerKind odbcKind();

} // namespace rowcall
