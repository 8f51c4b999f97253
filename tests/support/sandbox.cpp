#include "tests/support/sandbox.h"

#include "model/data/files.h"
#include "model/data/value_text.h"
#include "model/job/job_json.h"
#include "model/job/loop_inputs.h"
#include "model/workspace/generated_catalogs.h"
#include "model/workspace/trust.h"

#include <QDirIterator>

namespace rowcall::test {

Sandbox::Sandbox(WorkspaceContent content)
{
    // Generating the samples takes longer than most tests, so it is done once.
    static const QTemporaryDir samples;
    ensureSamples(samples.path());
    QDir(folder()).mkdir("data");
    QFile::copy(samples.filePath("samples.duckdb"), m_folder.filePath("data/samples.duckdb"));
    createWorkspace(folder(), content);
    trust(folder());
}

Sandbox::~Sandbox()
{
    close();
    QDir::setCurrent(QDir::tempPath());
}

Workspace &Sandbox::workspace()
{
    if (!m_workspace)
        m_workspace.emplace(folder());
    return *m_workspace;
}

void Sandbox::write(const QString &path, const QString &text) const
{
    writeTextFile(m_folder.filePath(path), text);
}

QString Sandbox::read(const QString &path) const
{
    return readTextFile(m_folder.filePath(path));
}

QString Sandbox::sql(const QString &text, const QString &warehouse, const Bindings &bindings)
{
    Warehouse &chosen = workspace().warehouse(warehouse);
    return rowsText(
        chosen.openSession()->execute(Script(text, chosen.dialect()), bindings, allRows, {}).rows);
}

Task Sandbox::sqlTask(const QString &key, const QString &sql, const QStringList &dependsOn) const
{
    write(TaskType::sql().pathOf(key), sql);
    return {.key = key, .dependsOn = dependsOn, .path = TaskType::sql().pathOf(key)};
}

Job Sandbox::loopJob(const QString &lookupSql, const QString &bodySql, int concurrency) const
{
    return stepsJob(lookupSql, {{"body", bodySql}}, concurrency);
}

Job Sandbox::stepsJob(const QString &lookupSql, const QList<std::pair<QString, QString>> &steps,
                      int concurrency) const
{
    const Task loop{.key = "loop",
                    .type = &TaskType::forEach(),
                    .dependsOn = {"lookup"},
                    .loop = {rowsReferenceTo("lookup"), concurrency}};
    Job job{.name = "Job", .tasks = {sqlTask("lookup", lookupSql), loop}};
    for (const auto &[key, sql] : steps) {
        Task &step = job.tasks.emplace_back(sqlTask(key, sql));
        step.parent = loop.key;
        for (const QString &marker : markersIn(sql))
            step.parameters.append({marker, "{{input." + marker + "}}"});
    }
    return job;
}

Job Sandbox::notebookLoopJob(const QString &lookupSql, const QString &python, int concurrency) const
{
    Job job = loopJob(lookupSql, "SELECT :x", concurrency);
    job.task("body")->type = &TaskType::notebook();
    job.task("body")->path = "notebooks/body.py";
    write("notebooks/body.py", "x = dbutils.widgets.get('x')\n" + python);
    return job;
}

void Sandbox::save(const Job &job, const QString &key) const
{
    write(jobPathOf(key), jobToJson(job));
}

RunRecord Sandbox::run(const Job &job, const NamedValues &overrides)
{
    save(job);
    return waitFor(workspace().engine().start("job", overrides));
}

RunRecord Sandbox::repair(qint64 runId, const QList<RepairChoice> &choices)
{
    return waitFor(workspace().engine().repair(runId, choices).value());
}

RunRecord Sandbox::waitFor(StartedRun run)
{
    run.finished.waitForFinished();
    return workspace().history().run(run.id);
}

QList<IterationRecord> Sandbox::iterations(const RunRecord &run, const QString &loop)
{
    QList<IterationRecord> all;
    forEachIteration(workspace().history(), *run.task(loop), Outputs::Read,
                     [&all](const IterationRecord &iteration) { all << iteration; });
    return all;
}

QString Sandbox::states(const RunRecord &run)
{
    QStringList words;
    for (const IterationRecord &iteration : iterations(run))
        words << stateName(iteration.attempt.status.state);
    return words.join(' ');
}

QString Sandbox::stepStates(const RunRecord &run)
{
    QStringList rows;
    forEachIteration(workspace().history(), *run.task("loop"), Outputs::ReadEachStep,
                     [&rows](const IterationRecord &iteration) {
                         QStringList words;
                         for (const StepResult &step : iteration.steps)
                             words << stateName(step.attempt.status.state);
                         rows << words.join(',');
                     });
    return rows.join(' ');
}

QString Sandbox::attempts(const RunRecord &run)
{
    QStringList numbers;
    for (const IterationRecord &iteration : iterations(run))
        numbers << QString::number(iteration.attempt.status.attempts);
    return numbers.join(' ');
}

QString Sandbox::outputs(const RunRecord &run)
{
    QStringList texts;
    for (const IterationRecord &iteration : iterations(run))
        texts << rowsText(iteration.rows) + iteration.attempt.error;
    return texts.join(" | ");
}

QString Sandbox::output(const RunRecord &run, const QString &task)
{
    const TaskRecord &record = *run.task(task);
    return rowsText(workspace().history().results().read(record.output, 0, record.output.count))
           + record.error;
}

Job on(const QString &warehouse, Job job, const QString &task)
{
    job.task(task)->warehouse = warehouse;
    return job;
}

QStringList filesHolding(const QString &folder, const QByteArray &bytes)
{
    QStringList paths;
    for (QDirIterator files(folder, QDir::Files | QDir::Hidden, QDirIterator::Subdirectories);
         files.hasNext();) {
        if (QFile file(files.next()); file.open(QIODevice::ReadOnly) && file.readAll().contains(bytes))
            paths << file.fileName();
    }
    return paths;
}

QString rowsText(const RowSet &rows)
{
    QStringList lines;
    for (qsizetype row = 0; row < rows.rowCount(); ++row) {
        QStringList cells;
        for (const Value &cell : rows.row(row))
            cells << toText(cell);
        lines << cells.join(',');
    }
    return lines.join(';');
}

QString taskStates(const RunRecord &run)
{
    QStringList states;
    for (const TaskRecord &task : run.tasks)
        states << task.key + '=' + stateName(task.status.state);
    return states.join(' ');
}

QStringList stillAlive(QStringList processIds)
{
    // A process that has ended but not been waited for has no program any more.
    processIds.removeIf([](const QString &id) { return !QFile::exists("/proc/" + id + "/exe"); });
    return processIds;
}

QString endlessIfAny(const QString &query)
{
    return "SELECT max(hash(range)) FROM (SELECT count(*) AS found FROM (" + query
           + ")), range(found * 1000000000000000)";
}

QString endlessIf(const QString &condition)
{
    return "SELECT max(hash(range)) FROM range(CASE WHEN " + condition + " THEN 1e15 ELSE 1 END::BIGINT)";
}

} // namespace rowcall::test
