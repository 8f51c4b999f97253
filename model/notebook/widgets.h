#pragma once

#include "model/data/parameter.h"

namespace rowcall {

/// The widgets that a notebook's text declares or reads, with their defaults where those are written out.
Parameters widgetsIn(const QString &path, const QString &text);

} // namespace rowcall
