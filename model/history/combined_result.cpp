#include "model/history/combined_result.h"

#include "model/data/value_text.h"
#include "model/data/wording.h"
#include "model/history/column_union.h"
#include "model/history/history.h"
#include "model/history/iteration_reader.h"
#include "model/job/loop_inputs.h"

#include <QSet>

namespace rowcall {
namespace {

constexpr qsizetype maxErrorLength = 1000;

Fields statusFieldsBeside(const QStringList &names)
{
    const bool isTaken =
        names.contains("status", Qt::CaseInsensitive) || names.contains("error", Qt::CaseInsensitive);
    const QString prefix = isTaken ? "iteration_" : "";
    return {{uniqueName(prefix + "status", names), Type(Kind::Text)},
            {uniqueName(prefix + "error", names), Type(Kind::Text)}};
}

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
        if (status.state == State::Unchanged)
            return;
        const bool hasSucceeded = status.state == State::Success;
        const RowSet rows = hasSucceeded ? iteration.rows : RowSet();
        const qsizetype shape =
            std::ranges::find(m_shapes, rows.columns(), &RowSet::columns) - m_shapes.begin();
        if (shape == m_shapes.size())
            m_shapes << RowSet(rows.columns());
        noteContradictions(m_inputs.row(iteration.number - 1), rows);
        m_shapes[shape].append(rows);
        const QString &error = iteration.attempt.error;
        m_parts.append(
            {iteration.number, shape, rows.rowCount(), status.state,
             hasSucceeded && iteration.attempt.isOutputLost,
             hasSucceeded ? QString() : abridged(error.left(error.indexOf('\n')), maxErrorLength)});
        checkOutputLimits(m_rowCount += std::max<qsizetype>(rows.rowCount(), 1),
                          m_byteSize += rows.byteSize() + m_parts.last().error.size());
    }

    bool hasOutputColumns() const
    {
        return std::ranges::any_of(m_shapes, [](const RowSet &rows) { return !rows.columns().isEmpty(); });
    }

    void takeColumns(const RowSet &rows) { m_shapes << RowSet(rows.columns()); }

    CombinedResult result(StatusColumns statusColumns)
    {
        m_outputColumns = unionOfColumns(m_shapes);
        m_outputColumns.removeIf([this](const Field &field) {
            return indexOf(m_inputColumns, field.name) >= 0 && !m_contradicted.contains(field.name);
        });
        CombinedResult result{.inputColumns = m_inputColumns.size(), .lostOutputs = markLostOutputs()};
        Fields columns = namedColumns();
        const auto hasSucceeded = [](const Part &part) { return part.state == State::Success; };
        if (statusColumns == StatusColumns::Always || !std::ranges::all_of(m_parts, hasSucceeded)) {
            result.statusColumn = columns.size();
            columns += statusFieldsBeside(namesOf(columns));
        }
        result.rows = RowSet(columns);

        QList<qsizetype> rowsUsed(m_shapes.size());
        for (const Part &part : std::as_const(m_parts)) {
            for (qsizetype row = 0; row < std::max<qsizetype>(part.rowCount, 1); ++row) {
                const Value output =
                    part.rowCount > 0 ? m_shapes.at(part.shape).record(rowsUsed[part.shape]++) : Value();
                Values cells = m_inputs.row(part.iteration - 1);
                for (const auto &[name, type] : std::as_const(m_outputColumns))
                    cells.push_back(output.field(name) ? inUnionType(*output.field(name), type) : Value());
                if (result.statusColumn >= 0) {
                    cells.push_back(Value::text(stateName(part.state)));
                    cells.push_back(part.error.isEmpty() ? Value() : Value::text(part.error));
                }
                result.rows.append(cells);
                result.origins.append({part.iteration, part.state});
            }
            checkOutputLimits(result.rows);
        }
        return result;
    }

private:
    /// How one iteration ended, and where its output is.
    struct Part
    {
        int iteration;
        qsizetype shape;
        qsizetype rowCount;
        State state;
        bool isOutputLost;
        QString error;
    };

    /// Gives their number. Nothing is lost if the other iterations show that there is no output.
    qint64 markLostOutputs()
    {
        const auto isIntact = [](const Part &part) {
            return part.state == State::Success && !part.isOutputLost;
        };
        if (m_outputColumns.isEmpty() && std::ranges::any_of(m_parts, isIntact))
            return 0;
        qint64 count = 0;
        for (Part &part : m_parts) {
            if (part.isOutputLost) {
                part.state = State::Interrupted;
                part.error = Tr::tr("Its writes were committed, but its output is lost.");
                ++count;
            }
        }
        return count;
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
    qint64 m_rowCount = 0;
    qint64 m_byteSize = 0;
};

/// A query on the results has to find their columns also on a day when every row is unchanged.
RowSet rememberedColumns(History &history, const TaskRecord &loop, int step)
{
    const QStringList shapes =
        history.read([&loop](StateStore &states) { return states.doneRows().shapesOf(loop.id); });
    const qint64 shape = shapes.value(step == wholeRow ? shapes.size() - 1 : step).toLongLong();
    return shape == 0 ? RowSet() : history.results().read({.id = -1, .shape = shape}, 0, 0);
}

} // namespace

CombinedResult combinedResult(History &history, const TaskRecord &loop, const std::stop_token &stop,
                              StatusColumns statusColumns, int step)
{
    if (loop.output.id == 0)
        throw Error(Tr::tr("%1 got no inputs in this run, so it has no results.").arg(loop.key));

    Combiner combiner(history.inputs(loop.output, 0, loop.output.count));

    forEachIteration(
        history, loop, Outputs::Read,
        [&](const IterationRecord &iteration) {
            if (stop.stop_requested())
                throw Error(Tr::tr("Reading the results was stopped."));
            combiner.take(iteration);
        },
        step);
    if (loop.iterations[State::Unchanged] > 0 && !combiner.hasOutputColumns())
        combiner.takeColumns(rememberedColumns(history, loop, step));
    return combiner.result(statusColumns);
}

QString describeLostOutputs(qint64 count)
{
    return Tr::tr("%Ln iteration(s) committed their writes but lost their output.", nullptr, count);
}

} // namespace rowcall
