#pragma once

#include "model/job/job.h"

namespace rowcall {

/// "3 retries · 60 s timeout", or nothing.
QString describeRetries(const Task &task);
/// In the order of RunIf.
QStringList runIfLabels();

} // namespace rowcall
