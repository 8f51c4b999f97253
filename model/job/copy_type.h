#pragma once

#include "model/job/task_type.h"

namespace rowcall {

/// Copy table: the rows of a table or a query, into a table of any warehouse.
const TaskType &copyType();

} // namespace rowcall
