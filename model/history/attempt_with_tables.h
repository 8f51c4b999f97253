#pragma once

#include "model/data/task_output.h"
#include "model/history/attempt_store.h"
#include "model/history/result_store.h"

namespace rowcall {

/// What an attempt, or one of its steps, has done.
struct AttemptReport
{
    Attempt attempt;
    TaskOutput output;
};

/// An attempt on its way into the history, with the tables that its record points to.
class AttemptWithTables
{
public:
    enum Role { Whole, Step };

    /// The tables take their ids from `nextRowsId`.
    AttemptWithTables(Attempt attempt, const TaskOutput &output, Role role, qint64 &nextRowsId);

    const Attempt &attempt() const { return m_attempt; }
    bool isStep() const { return m_role == Step; }
    qsizetype byteSize() const;

    /// Completes the records, which may be saved only after this.
    static void storeTables(std::vector<AttemptWithTables> &attempts, ResultStore &results);
    void save(AttemptStore &store) const { isStep() ? store.saveStep(m_attempt) : store.save(m_attempt); }

private:
    void pointToLastTable();

    Attempt m_attempt;
    QList<Display> m_displays;
    Role m_role;
};

} // namespace rowcall
