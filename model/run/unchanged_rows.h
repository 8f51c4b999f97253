#pragma once

#include "model/history/done_rows.h"
#include "model/run/loop_turns.h"
#include "model/run/prepared_steps.h"
#include "model/run/run_context.h"

namespace rowcall {

/// One pass over a loop that runs only new or changed rows.
class UnchangedRows
{
public:
    /// Waits until no other run is in this loop. To be made before the pass is recorded. Rows that
    /// `areChosen` run whatever earlier runs have done.
    UnchangedRows(const RunContext &context, const Task &loop, bool areChosen);

    /// Records what other runs have done with the iterations `numbers`: a row that is done becomes Unchanged,
    /// one that may have been written stays so, and one whose first steps have written goes on after those.
    /// One that a later run has with other values is left to that run. Gives the numbers that may run.
    QList<int> takeOver(const StoredRows &stored, const RowSet &inputs, const NamedValues &parameters,
                        const PreparedSteps &steps, QList<int> numbers, std::vector<Status> &statuses);
    /// To be called after takeOver(), when the pass has been recorded.
    void notePass();

private:
    /// The attempt that `row` stands for, as it is now. If its run is deleted, its steps' outputs are lost.
    StoredAttempts lastAttemptAt(const DoneRow &row);
    /// Only one run holds a doubt, so that it is settled once.
    void releaseDoubt(qint64 runId, Attempt attempt);

    const RunContext &m_context;
    const Task &m_loop;
    bool m_areChosen;
    LoopTurns::Turn m_turn;
    DoneRows m_done;
    QSet<qint64> m_settledRuns;
};

/// What a run of such a loop would do now.
struct PendingRows
{
    qint64 toRun = 0;
    qint64 total = 0;
    bool hasCodeChanged = false; ///< Since one of the other rows was done.
};

PendingRows pendingRows(History &history, const Environment &environment, const JobSnapshot &snapshot,
                        const Task &loop, const RowSet &inputs, const NamedValues &parameters);

/// A digest of what the loop's steps run, and with which settings. Their names do not count.
qint64 codeIdOfSteps(const JobSnapshot &snapshot, const Task &loop);

} // namespace rowcall
