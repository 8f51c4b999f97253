#pragma once

#include "model/run/run_plan.h"
#include "views/documents/project.h"

namespace rowcall {

/// Lets the user correct one iteration's input, and its row in the control table too. Calls `rerun` with the
/// fix.
void askToFixInput(QWidget *parent, Project &project, const RunRecord &run, const TaskRecord &loop,
                   int number, const std::function<void(const RepairChoice &)> &rerun);

} // namespace rowcall
