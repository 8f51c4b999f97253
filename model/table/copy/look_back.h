#pragma once

#include "model/data/value.h"

namespace rowcall {

/// `watermark`, made earlier by `stretch`: a number for a number, and "90 minutes", "12 hours", "3 days" or
/// "2 weeks" for a date or a timestamp. Throws for anything else.
Value lookedBack(const Value &watermark, const QString &stretch);

} // namespace rowcall
