#pragma once

#include "model/job/task_type.h"

namespace rowcall {

/// Check: a query that must return no rows.
const TaskType &checkType();

} // namespace rowcall
