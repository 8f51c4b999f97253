#pragma once

#include "model/history/history.h"
#include "model/run/run_plan.h"

namespace rowcall {

/// The plan by which a run takes over the new outcome of one of its child runs, and goes on from there.
/// Throws if the parent has put that child out of date.
RunPlan planToFollowChild(History &history, const Job &job, const RunRecord &parent, qint64 childId);

} // namespace rowcall
