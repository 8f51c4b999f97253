#pragma once

#include "model/data/error.h"

namespace rowcall {

/// The message, and the option or variable that is its remedy.
QString commandLineText(const Error &error);

} // namespace rowcall
