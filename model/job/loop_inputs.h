#pragma once

#include "model/job/scope.h"

namespace rowcall {

/// What a For each goes through. Objects with the same keys are columns; any other items stand in one column
/// with no name.
class LoopInputs
{
public:
    LoopInputs() = default;
    /// Throws past the limit of iterations.
    explicit LoopInputs(RowSet rows);
    static LoopInputs fromList(const Value &list);

    /// Evaluates the inputs field of a For each.
    static LoopInputs resolve(const Task &loop, Scope &scope);

    const RowSet &rows() const { return m_rows; }
    qsizetype count() const { return m_rows.rowCount(); }
    bool hasKeys() const { return m_rows.columns().size() != 1 || !m_rows.columns().first().name.isEmpty(); }
    /// The value of {{input}}.
    Value item(qsizetype index) const { return hasKeys() ? m_rows.record(index) : m_rows.cell(index, 0); }

private:
    RowSet m_rows;
};

/// Throws if the inputs lack a column of the loop's key.
void checkRowKey(const Task &loop, const LoopInputs &inputs);
/// The references in an inputs field. Throws if it is neither one reference nor a JSON array.
QList<Reference> referencesInInputs(const QString &inputs);

/// The task whose output rows are the loop's inputs, or nothing.
QString lookupOf(const Task &loop);
QString rowsReferenceTo(const QString &taskKey);

} // namespace rowcall
