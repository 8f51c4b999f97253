#pragma once

#include "model/history/records.h"

#include <stop_token>

namespace rowcall {

class History;

/// A loop's inputs beside its outputs, in iteration order. Columns are matched by name and NULL where absent.
/// An iteration that has not succeeded, or has no output rows, is one row of its input. An input column that
/// some output contradicts is kept too, as input_NAME.
struct CombinedResult
{
    struct Origin
    {
        int iteration = 0;
        State state = State::Queued;
    };

    RowSet rows;
    qsizetype inputColumns = 0; ///< They come first.
    qint64 lostOutputs = 0;     ///< Iterations that were recovered after a crash. Their rows are Interrupted.
    QList<Origin> origins;      ///< One for each row.
};

CombinedResult combinedResult(History &history, const TaskRecord &loop, const std::stop_token &stop = {});

/// Says that this many iterations have lost their output.
QString describeLostOutputs(qint64 count);

} // namespace rowcall
