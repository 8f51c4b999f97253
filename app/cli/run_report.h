#pragma once

#include "app/cli/call.h"
#include "model/history/history.h"

namespace rowcall {

enum class Format { Table, Json };

/// Prints a run with all its tasks, iterations and outputs.
void printRun(History &history, const RunRecord &run, Format format);
void printRunList(const QList<RunSummary> &runs, Format format);

inline Format formatOf(const Call &call)
{
    return call.wantsJson() ? Format::Json : Format::Table;
}

} // namespace rowcall
