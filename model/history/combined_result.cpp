#include "model/history/combined_result.h"

#include "model/data/value_text.h"
#include "model/data/wording.h"
#include "model/history/history.h"
#include "model/history/iteration_reader.h"
#include "model/job/loop_inputs.h"

#include <QSet>

namespace rowcall {
namespace {

Type typeForBoth(const Type &first, const Type &second)
{
    return commonType(first, second).value_or(Type(Kind::Text));
}

Value converted(const Value &value, const Type &type)
{
    if (value.isNull() || value.type() == type || type.kind() == Kind::Mixed)
        return value;
    return type.kind() == Kind::Text ? Value::text(toText(value)) : value.widened(type);
}

class Combiner
{
public:
    explicit Combiner(const LoopInputs &noInputs)
        : m_inputColumns(noInputs.rows().columns())
        , m_keyed(noInputs.hasKeys())
    {
        if (!m_keyed)
            m_inputColumns.first().name = "input";
    }

    void survey(const IterationRecord &iteration)
    {
        const Values inputs = inputCells(iteration);
        for (qsizetype column = 0; column < iteration.rows.columns().size(); ++column) {
            const Field &field = iteration.rows.columns().at(column);
            if (const qsizetype known = indexOf(m_outputColumns, field.name); known >= 0)
                m_outputColumns[known].type = typeForBoth(m_outputColumns[known].type, field.type);
            else
                m_outputColumns << field;

            const qsizetype input = indexOf(m_inputColumns, field.name);
            for (qsizetype row = 0; input >= 0 && row < iteration.rows.rowCount(); ++row) {
                const Value cell = iteration.rows.cell(row, column);
                if (cell.isNull() != inputs[input].isNull() || toUtf8Text(cell) != toUtf8Text(inputs[input]))
                    m_contradicted.insert(field.name);
            }
        }
    }

    void chooseColumns()
    {
        m_outputColumns.removeIf([this](const Field &field) {
            return indexOf(m_inputColumns, field.name) >= 0 && !m_contradicted.contains(field.name);
        });
        Fields columns = m_inputColumns;
        for (Field &column : columns) {
            if (m_contradicted.contains(column.name))
                column.name = uniqueName("input_" + column.name, namesOf(m_inputColumns + m_outputColumns));
        }
        m_rows = RowSet(columns + m_outputColumns);
    }

    void append(const IterationRecord &iteration)
    {
        for (qsizetype row = 0; row < std::max<qsizetype>(iteration.rows.rowCount(), 1); ++row) {
            const Value output = row < iteration.rows.rowCount() ? iteration.rows.record(row) : Value();
            Values cells = inputCells(iteration);
            for (const auto &[name, type] : std::as_const(m_outputColumns))
                cells.push_back(output.field(name) ? converted(*output.field(name), type) : Value());
            m_rows.append(cells);
        }
        checkOutputLimits(m_rows);
    }

    const RowSet &rows() const { return m_rows; }

private:
    Values inputCells(const IterationRecord &iteration) const
    {
        return m_keyed ? iteration.input.parts() : Values{iteration.input};
    }

    Fields m_inputColumns;
    bool m_keyed;
    Fields m_outputColumns;
    QSet<QString> m_contradicted;
    RowSet m_rows;
};

} // namespace

RowSet combinedResult(History &history, const TaskRecord &loop)
{
    Combiner combiner(LoopInputs(history.results().read(loop.output, 0, 0)));
    forEachIteration(history, loop, Outputs::Read,
                     [&](const IterationRecord &iteration) { combiner.survey(iteration); });
    combiner.chooseColumns();
    forEachIteration(history, loop, Outputs::Read,
                     [&](const IterationRecord &iteration) { combiner.append(iteration); });
    return combiner.rows();
}

} // namespace rowcall
