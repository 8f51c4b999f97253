#pragma once

#include "model/run/run_plan.h"

namespace rowcall {

/// What a repair with these choices would run, a sentence for each task. Throws like planRepair().
QStringList describeRepair(const Job &job, const RunRecord &run, const QList<RepairChoice> &choices);

} // namespace rowcall
