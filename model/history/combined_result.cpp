#include "model/history/combined_result.h"

#include "model/data/value_text.h"
#include "model/data/wording.h"
#include "model/history/history.h"
#include "model/history/iteration_reader.h"
#include "model/job/loop_inputs.h"

#include <QSet>

namespace rowcall {
namespace {

class Combiner
{
public:
    explicit Combiner(const RowSet &inputs)
        : m_inputs(inputs)
        , m_inputColumns(inputs.columns())
    {
        if (!LoopInputs(inputs).hasKeys())
            m_inputColumns.first().name = "input";
    }

    void take(const IterationRecord &iteration)
    {
        const Status &status = iteration.attempt.status;
        const bool isRecovered = status.state == State::Success && status.duration < 0;
        const State state = isRecovered ? State::Interrupted : status.state;
        m_recovered += isRecovered ? 1 : 0;
        const RowSet rows = state == State::Success ? iteration.rows : RowSet();
        const auto known = std::ranges::find(m_shapes, rows.columns(), &RowSet::columns);
        const qsizetype shape = known - m_shapes.begin();
        if (known == m_shapes.end())
            addShape(rows.columns());
        noteContradictions(m_inputs.row(iteration.number - 1), rows);
        m_shapes[shape].append(rows);
        m_parts.append({shape, rows.rowCount(), state});
        checkOutputLimits(m_rowCount += std::max<qsizetype>(rows.rowCount(), 1),
                          m_byteSize += rows.byteSize());
    }

    CombinedResult result()
    {
        m_outputColumns.removeIf([this](const Field &field) {
            return indexOf(m_inputColumns, field.name) >= 0 && !m_contradicted.contains(field.name);
        });
        CombinedResult result{RowSet(namedColumns()), m_inputColumns.size(),
                              m_outputColumns.isEmpty() ? 0 : m_recovered};
        QList<qsizetype> rowsUsed(m_shapes.size());
        for (int index = 0; index < m_parts.size(); ++index) {
            const auto [shape, rowCount, state] = m_parts.at(index);
            for (qsizetype row = 0; row < std::max<qsizetype>(rowCount, 1); ++row) {
                const Value output = rowCount > 0 ? m_shapes.at(shape).record(rowsUsed[shape]++) : Value();
                Values cells = m_inputs.row(index);
                for (const auto &[name, type] : std::as_const(m_outputColumns))
                    cells.push_back(output.field(name) ? converted(*output.field(name), type) : Value());
                result.rows.append(cells);
                result.origins.append({index + 1, state});
            }
            checkOutputLimits(result.rows);
        }
        return result;
    }

private:
    /// Where one iteration's output is.
    struct Part
    {
        qsizetype shape;
        qsizetype rowCount;
        State state;
    };

    void addShape(const Fields &columns)
    {
        m_shapes << RowSet(columns);
        for (const Field &field : columns) {
            if (const qsizetype known = indexOf(m_outputColumns, field.name); known >= 0)
                m_outputColumns[known].type = typeForBoth(m_outputColumns[known].type, field.type);
            else
                m_outputColumns << field;
        }
    }

    void noteContradictions(const Values &inputs, const RowSet &rows)
    {
        for (qsizetype column = 0; column < rows.columns().size(); ++column) {
            const QString &name = rows.columns().at(column).name;
            const qsizetype input = indexOf(m_inputColumns, name);
            for (qsizetype row = 0; input >= 0 && row < rows.rowCount(); ++row) {
                const Value cell = rows.cell(row, column);
                if (cell.isNull() != inputs[input].isNull() || toUtf8Text(cell) != toUtf8Text(inputs[input]))
                    m_contradicted.insert(name);
            }
        }
    }

    /// No two names are alike in any letter case, so that the result can be a table.
    Fields namedColumns() const
    {
        Fields columns = m_inputColumns + m_outputColumns;
        QStringList taken;
        for (qsizetype i = 0; i < columns.size(); ++i) {
            QString &name = columns[i].name;
            if (i < m_inputColumns.size() && m_contradicted.contains(name))
                name = uniqueName("input_" + name, namesOf(m_inputColumns + m_outputColumns));
            name = uniqueName(name, taken);
            taken << name;
        }
        return columns;
    }

    RowSet m_inputs;
    Fields m_inputColumns;
    Fields m_outputColumns;
    QSet<QString> m_contradicted;
    QList<RowSet> m_shapes; ///< All output rows, by their columns.
    QList<Part> m_parts;
    qint64 m_recovered = 0;
    qint64 m_rowCount = 0;
    qint64 m_byteSize = 0;
};

} // namespace

CombinedResult combinedResult(History &history, const TaskRecord &loop, const std::stop_token &stop)
{
    if (loop.output.id == 0)
        throw Error(Tr::tr("%1 got no inputs in this run, so it has no results.").arg(loop.key));

    Combiner combiner(history.inputs(loop.output, 0, loop.output.count));
    forEachIteration(history, loop, Outputs::Read, [&](const IterationRecord &iteration) {
        if (stop.stop_requested())
            throw Error(Tr::tr("Reading the results was stopped."));
        combiner.take(iteration);
    });
    return combiner.result();
}

QString describeLostOutputs(qint64 count)
{
    return counted(count, Tr::tr("%1 iteration committed its writes but lost its output in a crash."),
                   Tr::tr("%1 iterations committed their writes but lost their output in a crash."));
}

} // namespace rowcall
