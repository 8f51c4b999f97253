#pragma once

#include "model/history/history.h"

namespace rowcall {

/// What one loop of a job has done with each row, over all its runs. A run records only its attempts. They
/// are noted here when the loop ends, or after a crash when this is next made, so the two cannot disagree.
class DoneRows
{
public:
    /// For a pass over the loop, it has to be made before that pass is recorded.
    DoneRows(History &history, RememberedLoop loop);

    /// For each of `inputs`, the last attempt at its key if that had the same values and parameters; else
    /// null. They are valid until the next call.
    std::vector<const DoneRow *> match(const RowSet &inputs, const NamedValues &parameters);
    /// For each of the rows that were last matched, what a later run than `runId` has done with its key under
    /// the same parameters; else null.
    std::vector<const DoneRow *> laterThan(qint64 runId) const;
    /// Notes the pass over the loop that is ending, whose inputs were the last to be matched.
    void notePass(const RunRecord &run, const TaskRecord &loop);

private:
    void note(const RunRecord &run, const TaskRecord &loop, int pass,
              const QList<IterationChange> &attempted);

    History &m_history;
    RememberedLoop m_loop;
    std::vector<DoneRow> m_rows;
    RowSet m_inputs;
    qint64 m_parametersDigest = 0;
    std::vector<RowDigest> m_digests;
    std::vector<const DoneRow *> m_matches;
};

/// If nothing is remembered of `loop`, it takes over from one with the same code that `isGone`. That is how a
/// job file or a loop is recognised that was renamed outside of Rowcall.
void followRenaming(History &history, const RememberedLoop &loop,
                    const std::function<bool(const RememberedLoop &)> &isGone);

/// Notes all loops that a crash has left unnoted, so that their runs can be deleted.
void noteEndedLoops(History &history);

} // namespace rowcall
