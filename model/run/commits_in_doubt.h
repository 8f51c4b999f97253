#pragma once

#include "model/history/history.h"
#include "model/run/run_plan.h"
#include "model/warehouse/warehouse.h"

namespace rowcall {

/// Records what has become of the attempts of an ended run that may or may not have been committed: as their
/// servers say, or as `choices` mark them. A choice to re-run what turns out to be committed becomes one to
/// finish. Throws for a choice that marks what is not in doubt.
void settleCommitsInDoubt(History &history, Warehouses &warehouses, const RunRecord &run,
                          QList<RepairChoice> &choices, const std::stop_token &stop);

} // namespace rowcall
