#pragma once

#include "model/history/records.h"

namespace rowcall {

/// The local time, with the date unless that is today.
QString startText(const Status &status);

/// "Done in run 41", for an unchanged iteration.
QString doneInRunText(const Status &status);

/// "month = 2027-01" for each job parameter.
QStringList parameterTexts(const RunSummary &run);

/// One line that tells a run from the job's others.
QString describeRun(const RunSummary &run);

} // namespace rowcall
