#pragma once

#include "views/canvas/node_item.h"

namespace rowcall {

class JobInsight;
struct Job;
struct Task;

/// A task's card on the design page.
NodeLook designLookOf(const Job &job, const Task &task, const JobInsight &insight);

} // namespace rowcall
