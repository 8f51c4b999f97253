#pragma once

#include "model/run/run_plan.h"

namespace rowcall {

class History;

/// What a repair with these choices would run, a sentence for each task. It reads the history, but asks no
/// server. Throws like planRepair().
QStringList describeRepair(History &history, const Job &job, const RunRecord &run,
                           const QList<RepairChoice> &choices);

} // namespace rowcall
