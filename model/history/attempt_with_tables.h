#pragma once

#include "model/data/task_output.h"
#include "model/history/result_store.h"

namespace rowcall {

/// An attempt on its way into the history, with the tables that its record points to.
class AttemptWithTables
{
public:
    /// The tables take their ids from `nextRowsId`.
    AttemptWithTables(Attempt attempt, const TaskOutput &output, qint64 &nextRowsId);

    const Attempt &attempt() const { return m_attempt; }
    qsizetype byteSize() const;

    /// Completes the records, which may be saved only after this.
    static void storeTables(std::vector<AttemptWithTables> &attempts, ResultStore &results);

private:
    void pointToLastTable();

    Attempt m_attempt;
    QList<Display> m_displays;
};

} // namespace rowcall
