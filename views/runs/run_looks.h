#pragma once

#include "model/job/job.h"
#include "views/canvas/node_item.h"

namespace rowcall {

/// A task's card on the Runs page.
NodeLook runLookOf(const Task &task, const RunRecord &run);

} // namespace rowcall
