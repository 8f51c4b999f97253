#pragma once

#include "model/history/history.h"

namespace rowcall {

enum class Format { Table, Json };

/// Prints a run with all its tasks, iterations and outputs.
void printRun(History &history, const RunRecord &run, Format format);
void printRunList(const QList<RunSummary> &runs, Format format);

} // namespace rowcall
