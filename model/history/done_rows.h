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
    /// Notes the pass over the loop that is ending, whose inputs were the last to be matched.
    void notePass(const RunRecord &run, const TaskRecord &loop);

private:
    void note(const RunRecord &run, const TaskRecord &loop, int pass,
              const QList<IterationChange> &attempted);

    History &m_history;
    RememberedLoop m_loop;
    std::vector<DoneRow> m_rows;
    RowSet m_inputs;
    std::vector<RowDigest> m_digests;
    std::vector<const DoneRow *> m_matches;
};

/// Notes all loops that a crash has left unnoted, so that their runs can be deleted.
void noteEndedLoops(History &history);

} // namespace rowcall
