#pragma once

#include "model/data/error.h"

namespace rowcall {

/// The message, and where in the window its remedy is.
QString windowText(const Error &error);

} // namespace rowcall
