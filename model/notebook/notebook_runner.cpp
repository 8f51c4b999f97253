#include "model/notebook/notebook_runner.h"

#include "model/data/json.h"
#include "model/data/size_limits.h"
#include "model/data/time_zone.h"
#include "model/data/value_text.h"
#include "model/data/wording.h"
#include "model/notebook/log_buffer.h"
#include "model/notebook/notebook_sql.h"
#include "model/python/interpreter.h"
#include "model/python/python_values.h"
#include "model/sql/error_place.h"
#include "model/warehouse/spark/spark_values.h"

#include <QElapsedTimer>

namespace rowcall {
namespace {

constexpr qint64 progressMilliseconds = 150;
// A long log is shown less often, so that showing it never costs more than printing it.
constexpr qint64 logBytesPerMillisecond = 5000;

QByteArray messageOf(NamedValues members)
{
    return toJson(Value::record(std::move(members)));
}

} // namespace

/// One run of the notebook: the worker's requests and their answers.
class NotebookRunner::Execution
{
public:
    Execution(NotebookRunner &runner, const Bindings &parameters, TaskOutput &output,
              const std::function<void()> &onProgress, const std::function<void()> &beforeWriting,
              std::stop_token stop)
        : m_runner(runner)
        , m_parameters(parameters)
        , m_output(output)
        , m_onProgress(onProgress)
        , m_stop(std::move(stop))
        , m_sql(runner.m_warehouse, *runner.m_session, parameters, beforeWriting, m_stop)
    {
        m_sinceProgress.start();
    }

    ~Execution()
    {
        m_output.log = m_log.text();
        m_output.appendedTable = m_sql.appendedTable();
    }
    Q_DISABLE_COPY_MOVE(Execution)

    /// Gives the notebook's own error, or nothing. Throws if the worker cannot go on.
    std::optional<Error> run()
    {
        PythonProcess &worker = *m_runner.m_worker;
        NamedValues widgets;
        for (const auto &[name, value] : m_parameters)
            widgets.emplace_back(name, value.isNull() ? value : Value::text(toText(value)));
        worker.send(messageOf({{"widgets", Value::record(widgets)},
                               {"in_job", Value::boolean(bool(m_runner.m_taskValues))},
                               {"spark_url", Value::text(m_runner.m_session->sparkUrl(m_stop))}}),
                    m_stop);

        std::optional<JsonObject> report;
        while (const std::optional<QByteArray> line =
                   worker.receive([this](QByteArrayView bytes) { print(bytes); }, m_stop)) {
            // A process that dies can leave half a line.
            const JsonObject request =
                line->endsWith("\"end\": 1}") ? JsonObject(parseJson(*line)) : JsonObject();
            const QString op = request.text("op");
            if (op == "done")
                report = request;
            else if (op == "ended" && report)
                return errorIn(*report);
            else if (op == "ended")
                throw Error(
                    Tr::tr("The notebook's Python process ended early, %1.").arg(request.text("how")));
            else if (!op.isEmpty())
                worker.send(answer(op, request), m_stop);
        }
        if (m_stop.stop_requested())
            throw Error(Tr::tr("The notebook was stopped."));
        throw Error(
            Tr::tr("The Python worker (%1) ended unexpectedly. Notebooks need Python 3.9 or later. %2")
                .arg(pythonInterpreter(), m_log.text().right(500))
                .trimmed());
    }

private:
    std::optional<Error> errorIn(const JsonObject &report) const
    {
        if (!report.contains("error"))
            return std::nullopt;
        Error error(report.text("error"));
        for (const NotebookProgram::Step &step : std::as_const(m_runner.m_program.steps)) {
            if (step.source() == report.text("source"))
                return error.at({step.start.file, step.start.cell, report.integer("line")});
        }
        return error;
    }

    void print(QByteArrayView bytes)
    {
        m_log.append(bytes);
        m_hasNews |= !bytes.isEmpty();
        const qint64 keptBytes = std::min(m_log.totalBytes(), 2 * limits::logBytesAtEachEnd);
        if (m_hasNews
            && m_sinceProgress.hasExpired(progressMilliseconds + keptBytes / logBytesPerMillisecond)) {
            m_output.log = m_log.text();
            m_onProgress();
            m_hasNews = false;
            m_sinceProgress.restart();
        }
    }

    void beginCell(qint64 index)
    {
        while (m_output.cellStarts.size() <= index)
            m_output.cellStarts.append({m_log.position(), m_output.displays.size()});
    }

    QByteArray answer(const QString &op, const JsonObject &request)
    {
        try {
            if (op == "sql")
                return runSql(request);
            if (op == "name_quote")
                return messageOf({{"value", Value::text(m_runner.m_warehouse.nameStyle(m_stop).quote)}});
            if (op == "get_value") {
                const std::optional<Value> value =
                    m_runner.m_taskValues(request.text("task"), request.text("key"));
                return value ? messageOf({{"value", *value}}) : "{}";
            }
            if (op == "get_parameters")
                return messageOf({{"values", Value::record(m_parameters)}});
            if (op == "save_table") {
                m_sql.saveAsTable(request);
            } else if (op == "cell") {
                beginCell(request.integer("index"));
            } else if (op == "set_value") {
                JsonObject values(Value::record(m_output.values));
                values.set(request.text("key"), request.value("value"));
                m_output.values = values.members();
            } else if (op == "table") {
                show({.rows = tableFromPython(request.value("names"), request.value("columns"))});
            } else if (op == "spark_table") {
                show({.rows = tableFromSpark(request)});
            } else if (op == "figure") {
                show({.png = QByteArray::fromBase64(request.value("png").bytes())});
            }
            return "{}";
        } catch (const Error &error) {
            return messageOf({{"error", Value::text(error.message())},
                              {"line", Value::integer(lineAt(request.text("text"),
                                                             std::max<qsizetype>(error.position(), 0)))}});
        }
    }

    QByteArray runSql(const JsonObject &request)
    {
        const auto [rows, postponedQuery] = m_sql.run(request);
        if (!postponedQuery.isEmpty())
            return "{\"query\":" + toJson(Value::text(postponedQuery)) + ',' + toPython(rows).sliced(1);
        if (request.text("mode") != "display")
            return toPython(rows);
        show({.rows = rows});
        return "{}";
    }

    void show(Display display)
    {
        if (display.png.isEmpty() && display.rows.columns().isEmpty())
            return;
        m_shownRows += display.rows.rowCount();
        m_shownBytes += display.rows.byteSize() + display.png.size() + 1000;
        checkOutputLimits(m_shownRows, m_shownBytes);
        display.logPosition = m_log.position();
        m_output.displays << display;
        m_hasNews = true;
    }

    NotebookRunner &m_runner;
    const Bindings &m_parameters;
    TaskOutput &m_output;
    const std::function<void()> &m_onProgress;
    std::stop_token m_stop;
    NotebookSql m_sql;
    LogBuffer m_log;
    QElapsedTimer m_sinceProgress;
    bool m_hasNews = false;
    qint64 m_shownRows = 0;
    qint64 m_shownBytes = 0;
};

NotebookRunner::NotebookRunner(NotebookProgram program, Warehouse &warehouse, TaskValues taskValues)
    : m_program(std::move(program))
    , m_warehouse(warehouse)
    , m_session(warehouse.openTaskSession())
    , m_taskValues(std::move(taskValues))
{
}

void NotebookRunner::startWorker()
{
    Values steps;
    for (const NotebookProgram::Step &step : std::as_const(m_program.steps)) {
        steps.push_back(Value::record({{"is_sql", Value::boolean(step.language == Language::Sql)},
                                       {"code", Value::text(step.code)},
                                       {"source", Value::text(step.source())},
                                       {"first_line", Value::integer(step.start.line)},
                                       {"cell", Value::integer(step.cell)},
                                       {"holds_parameters", Value::boolean(step.holdsParameters)}}));
    }
    m_worker = std::make_unique<PythonProcess>(
        pythonInterpreter(), "supervisor",
        NamedValues{{"path", Value::text(m_program.path)},
                    {"steps", Value::list(std::move(steps))},
                    {"hidden_variables",
                     toTextList({m_program.hiddenVariables.begin(), m_program.hiddenVariables.end()})},
                    {"time_zone", Value::text(chosenTimeZone().value_or(QTimeZone()).id())},
                    {"is_local", Value::boolean(m_warehouse.dialect() == Dialect::DuckDb)},
                    {"is_on_spark", Value::boolean(m_warehouse.dialect() == Dialect::Spark)}});
}

void NotebookRunner::run(const Bindings &parameters, TaskOutput &output,
                         const std::function<void()> &onProgress, const std::stop_token &stop,
                         const std::function<void()> &beforeWriting)
{
    const auto cleanUp = qScopeGuard([this] { m_session->forgetState(); });
    auto dropWorker = qScopeGuard([this] { m_worker.reset(); });
    if (!m_worker)
        startWorker();
    // There the notebook talks to the warehouse itself.
    if (m_warehouse.dialect() == Dialect::Spark)
        beforeWriting();
    const std::optional<Error> error =
        Execution(*this, parameters, output, onProgress, beforeWriting, stop).run();
    dropWorker.dismiss();
    if (error)
        error->raise();
}

QString describePython(Warehouse &warehouse, const std::stop_token &stop)
{
    const NotebookProgram program{
        .steps = {{.code = "from rowcall_runtime.about import describe\nprint(describe())",
                   .start = {.file = "settings", .line = 1}}}};
    TaskOutput output;
    NotebookRunner(program, warehouse).run({}, output, [] {}, stop);
    return output.log.trimmed();
}

} // namespace rowcall
