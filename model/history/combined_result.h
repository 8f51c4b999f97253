#pragma once

#include "model/history/records.h"

#include <stop_token>

namespace rowcall {

class History;

/// A loop's inputs beside its outputs, in iteration order. Columns are matched by name and NULL where absent.
/// An iteration that has not succeeded, or has no output rows, is one row of its input; an unchanged one has
/// none. An input column that some output contradicts is kept too, as input_NAME. The last two columns may be
/// the iteration's status and error.
struct CombinedResult
{
    struct Origin
    {
        int iteration = 0;
        State state = State::Queued;
    };

    RowSet rows;
    qsizetype inputColumns = 0;  ///< They come first.
    qsizetype statusColumn = -1; ///< -1 if there is none.
    qint64 lostOutputs = 0;      ///< Their rows are Interrupted.
    QList<Origin> origins;       ///< One for each row.
};

enum class StatusColumns { UnlessAllSucceeded, Always };

CombinedResult combinedResult(History &history, const TaskRecord &loop, const std::stop_token &stop = {},
                              StatusColumns statusColumns = StatusColumns::UnlessAllSucceeded,
                              int step = wholeRow);

/// Says that this many iterations have lost their output.
QString describeLostOutputs(qint64 count);

} // namespace rowcall
