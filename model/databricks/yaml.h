#pragma once

#include "model/data/value.h"

namespace rowcall {

/// Reads one YAML document as parseJson() would read the same JSON, with aliases and merge keys worked out. A
/// scalar is a number only if it is written as that number would be, so 00420 and 1e3 stay text.
Value parseYaml(const QString &text);
QString toYaml(const Value &value);

} // namespace rowcall
