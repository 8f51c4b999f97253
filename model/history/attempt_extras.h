#pragma once

#include "model/history/records.h"

namespace rowcall {

/// What an attempt has no columns for, as JSON. Empty for the usual attempt, which has only a last table.
QByteArray extrasToJson(const Attempt &attempt);
void readExtras(const QByteArray &json, Attempt &attempt);

} // namespace rowcall
