#pragma once

#include "model/data/value_text.h"
#include "model/history/records.h"
#include "model/job/job.h"

#include <stop_token>

namespace rowcall {

class History;

/// A row of a loop's lookup or control table. It is known by the loop's key, or else by all its values.
struct LoopRow
{
    QString job;
    Task loop;
    QStringList columns;
    TextRow values;
};

/// What one run did with a row.
struct RowRun
{
    RunSummary run;
    QString loopKey; ///< As that run called the loop.
    int iteration = 0;
    Status status;
    QString failedStep; ///< Only in a loop of several steps.
    QString output;     ///< One line: the error, or what it returned.
    RowSet input;
    QList<Code> code;
    bool isOneStep = true;
};

/// A stretch of a row's history.
struct RowHistory
{
    QList<RowRun> runs;     ///< Those that had the row, newest first.
    qint64 olderThanId = 0; ///< Where to go on; 0 if there are no older runs.
};

/// Looks through the runs before `beforeId`, or with 0 through the latest. It stops at a screenful, or when
/// it has searched a few million inputs.
RowHistory readRowHistory(History &history, const LoopRow &row, qint64 beforeId = 0,
                          const std::stop_token &stop = {});

/// How the row at `index` of `runs` differed from the time before: its values, job parameters and code.
QStringList describeRowChanges(const QList<RowRun> &runs, qsizetype index);

/// The run in which an unchanged iteration of `loop` was done. Throws if it has been deleted.
RowRun runThatDid(History &history, const RunRecord &run, const TaskRecord &loop, int iteration);

} // namespace rowcall
