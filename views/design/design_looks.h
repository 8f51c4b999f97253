#pragma once

#include "views/canvas/node_item.h"

namespace rowcall {

class JobInsight;
struct Task;

/// A task's card on the design page.
NodeLook designLookOf(const Task &task, const JobInsight &insight);

/// "3 retries · 60 s timeout", or nothing.
QString describeRetries(const Task &task);
/// In the order of RunIf.
QStringList runIfLabels();

} // namespace rowcall
