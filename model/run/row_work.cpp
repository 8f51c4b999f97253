#include "model/run/row_work.h"

namespace rowcall {

RowWork::RowWork(const PreparedSteps &prepared, Value input, int iteration, int attemptNumber)
    : m_prepared(prepared)
    , m_facts{std::move(input), iteration, attemptNumber, this}
    , m_steps(prepared.count())
{
}

const TaskOutput *RowWork::outputOfStep(const QString &key) const
{
    const int index = m_prepared.indexOf(key);
    if (index < 0)
        return nullptr;
    if (m_steps.at(index).isOutputLost)
        throw Error(
            Tr::tr("The writes of %1 stand, but its output is lost. Re-run the row to start it from step 1.")
                .arg(key));
    return &m_steps.at(index).call.output;
}

RowSet RowWork::outputOf(const QString &key)
{
    const TaskOutput *output = outputOfStep(key);
    if (!output)
        return m_prepared.scope().outputOf(key);
    RowSet rows = output->rows();
    if (rows.columns().isEmpty())
        throw Error(Tr::tr("%1 has no output, because its query returns no table.").arg(key));
    return rows;
}

std::optional<Value> RowWork::taskValue(const QString &key, const QString &name)
{
    const TaskOutput *output = outputOfStep(key);
    if (!output)
        return m_prepared.scope().taskValue(key, name);
    const Value *value = findValue(output->values, name);
    return value ? std::optional(*value) : std::nullopt;
}

} // namespace rowcall
