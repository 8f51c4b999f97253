#pragma once

#include "model/job/task_type.h"

namespace rowcall {

/// Load file: an import as a task, or with no table a file's rows.
const TaskType &loadType();

} // namespace rowcall
