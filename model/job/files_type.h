#pragma once

#include "model/job/task_type.h"

namespace rowcall {

/// List files: a row for each file that matches a pattern.
const TaskType &filesType();

} // namespace rowcall
