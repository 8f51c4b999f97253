#pragma once

#include "model/data/value.h"

namespace rowcall {

/// Reads JSON without loss: objects become structs in their own order, numbers integers or decimals as
/// spelled.
Value parseJson(const QByteArray &json);

/// Writes JSON on one line, with every digit.
QByteArray toJson(const Value &value);
void appendJson(QByteArray &json, const Value &value);

/// Writes JSON for people and for diffs: one member a line.
QByteArray toIndentedJson(const Value &value, int indent = 2);

} // namespace rowcall
