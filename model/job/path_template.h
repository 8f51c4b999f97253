#pragma once

#include "model/data/value.h"
#include "model/job/template.h"

namespace rowcall {

/// A file's path from a text with references. One that stands alone, or first and before a /, is a path.
/// Any other is a part of one name, so that a row's value cannot lead out of the folder.
QString evaluatePath(const Template &text, const std::function<Value(const Reference &)> &valueOf);

} // namespace rowcall
