#pragma once

#include "model/history/records.h"

namespace rowcall {

class History;

/// A loop's inputs beside its outputs, in iteration order. Columns are matched by name and NULL where absent;
/// an iteration without output rows is one row of its input. An input column that some output contradicts is
/// kept too, as input_NAME.
RowSet combinedResult(History &history, const TaskRecord &loop);

} // namespace rowcall
