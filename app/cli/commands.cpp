#include "app/cli/commands.h"

#include "app/cli/console.h"
#include "app/cli/databricks_commands.h"
#include "app/cli/history_commands.h"
#include "app/cli/import_command.h"
#include "app/cli/progress_bar.h"
#include "app/cli/run_report.h"
#include "model/data/json.h"
#include "model/data/wording.h"
#include "model/run/rehearsal.h"
#include "model/run/sql_executor.h"
#include "model/workspace/new_workspace.h"
#include "model/workspace/workspace.h"

#include <QEventLoop>
#include <QFutureWatcher>

namespace rowcall {
namespace {

constexpr qsizetype rowsPerPage = 50'000;

Format formatOf(const Call &call)
{
    return call.wantsJson() ? Format::Json : Format::Table;
}

/// Starts a run with `start`, shows its progress, and prints it when it has ended.
ExitStatus follow(const Call &call, const std::function<StartedRun()> &start)
{
    Workspace &workspace = call.workspace;
    StartedRun run = start();
    const std::stop_callback cancel(call.stop, [&] { workspace.engine().cancel(run.id); });
    try {
        if (call.caller.hasTerminal) {
            ProgressBar progress;
            QEventLoop loop;
            QFutureWatcher<State> ending;
            QObject::connect(&workspace.history(), &History::runChanged, &loop, [&](const RunRecord &record) {
                if (record.summary.id == run.id)
                    progress.show(record);
            });
            QObject::connect(&ending, &QFutureWatcherBase::finished, &loop, &QEventLoop::quit);
            ending.setFuture(run.finished);
            loop.exec();
        }
        const State state = run.finished.result();

        printRun(workspace.history(), workspace.history().run(run.id), formatOf(call));
        return state == State::Success ? ExitStatus::Success : ExitStatus::NotSuccessful;
    } catch (const Error &error) {
        console::tell(error.message());
        return ExitStatus::NotSuccessful;
    }
}

ExitStatus runCommand(const Call &call)
{
    NamedValues overrides;
    for (const QString &assignment : call.options.values("param")) {
        if (!assignment.contains('='))
            throw Error(Tr::tr("--param takes KEY=VALUE, not “%1”.").arg(assignment));
        // The last one for a key counts.
        overrides.emplace(overrides.begin(), assignment.section('=', 0, 0),
                          Value::text(assignment.section('=', 1)));
    }
    Workspace &workspace = call.workspace;
    return follow(call, [&] { return workspace.engine().start(call.argument(), overrides); });
}

/// Each --iteration belongs to the --task before it.
QList<RepairChoice> choicesOf(const Call &call)
{
    QStringList tasks = call.options.values("task");
    QStringList iterations = call.options.values("iteration");
    if (tasks.isEmpty() && !iterations.isEmpty())
        throw Error(Tr::tr("--iteration needs a --task that names the loop."));
    QList<RepairChoice> choices;
    for (const QString &option : call.options.optionNames()) {
        if (option == "task" && !tasks.isEmpty()) {
            choices.append({tasks.takeFirst()});
        } else if (option == "iteration") {
            if (choices.isEmpty() || choices.last().iteration)
                choices.append({choices.isEmpty() ? tasks.takeFirst() : choices.last().task});
            choices.last().iteration = numberFrom(iterations.takeFirst(), "--iteration");
        }
    }
    return choices;
}

ExitStatus repairCommand(const Call &call)
{
    const int runId = numberFrom(call.argument(), "RUN");
    const QList<RepairChoice> choices = choicesOf(call);
    Workspace &workspace = call.workspace;
    return follow(call, [&] {
        if (std::optional<StartedRun> repair = workspace.engine().repair(runId, choices))
            return *repair;
        console::tell(Tr::tr("Run %1 has succeeded, so there is nothing to repair.").arg(runId));
        return StartedRun{runId, QtFuture::makeReadyFuture(State::Success)};
    });
}

ExitStatus runsCommand(const Call &call)
{
    Workspace &workspace = call.workspace;
    const QString job = call.argument();
    const QList<RunSummary> runs = workspace.history().runs(job);
    if (runs.isEmpty() && !job.isEmpty() && !workspace.hasJob(job))
        throw Error(Tr::tr("There is no job %1.").arg(job) + didYouMean(job, workspace.jobKeys()));
    printRunList(runs, formatOf(call));
    return ExitStatus::Success;
}

ExitStatus showCommand(const Call &call)
{
    const int runId = numberFrom(call.argument(), "RUN");
    Workspace &workspace = call.workspace;
    printRun(workspace.history(), workspace.history().run(runId), formatOf(call));
    return ExitStatus::Success;
}

ExitStatus checkCommand(const Call &call)
{
    Workspace &workspace = call.workspace;
    const QString key = call.argument();
    JobSnapshot snapshot{key};
    Values problems;
    const auto report = [&](const Problem &problem, const QString &described) {
        console::tell(described);
        problems.push_back(
            Value::record({{"file", Value::text(jobPathOf(key))},
                           {"task_key", problem.task.isEmpty() ? Value() : Value::text(problem.task)},
                           {"message", Value::text(problem.message)}}));
    };
    try {
        snapshot = workspace.snapshot(key, workspace.loadJob(key));
        QStringList unchecked;
        for (const Problem &problem : Rehearsal(workspace, snapshot, call.stop).checkAll(unchecked))
            report(problem, snapshot.describe(problem));
        for (const QString &note : std::as_const(unchecked))
            console::tell(note);
    } catch (const Error &error) {
        report({.message = error.message()}, error.message());
    }
    const bool valid = problems.empty();
    if (formatOf(call) == Format::Json) {
        console::print(toJson(Value::record({{"job", Value::text(key)},
                                             {"valid", Value::boolean(valid)},
                                             {"problems", Value::list(problems)}}))
                       + '\n');
    } else if (valid) {
        console::printLine(Tr::tr("%1: No problems.").arg(jobPathOf(key)));
    }
    return valid ? ExitStatus::Success : ExitStatus::NothingRan;
}

void printSqlResult(Session &session, SqlResult page, Format format, const std::stop_token &stop)
{
    if (format == Format::Table && page.rows.columns().isEmpty())
        return;
    console::Table table;
    table.addColumns(page.rows.columns());
    QByteArray json = "[";
    for (bool isFirst = true;; page = session.fetchMore(rowsPerPage, stop)) {
        for (qsizetype row = 0; format == Format::Json && row < page.rows.rowCount(); ++row) {
            json += std::exchange(isFirst, false) ? "" : ",\n ";
            appendJson(json, page.rows.record(row));
        }
        if (format == Format::Json)
            console::print(std::exchange(json, {}));
        else
            table.addRows(page.rows);
        if (!page.hasMore)
            break;
    }
    if (format == Format::Json)
        console::print("]\n");
    else
        table.flush();
}

ExitStatus sqlCommand(const Call &call)
{
    const QString file = call.options.value("file");
    if (call.options.isSet("file") == (call.options.positionalArguments().size() > 1))
        throw Error(Tr::tr("Give either the SQL text or --file."));
    const QString sql = call.options.isSet("file") ? call.caller.sqlText : call.argument();
    Warehouse &warehouse = call.workspace.warehouse(call.options.value("warehouse"));
    const std::unique_ptr<Session> session = warehouse.openSession();

    try {
        const SqlResult result =
            session->execute(Script(sql, warehouse.dialect()), {}, rowsPerPage, call.stop);
        printSqlResult(*session, result, formatOf(call), call.stop);
        if (session->isInTransaction())
            throw neverCommitted();
        if (result.changedRows)
            console::tell(describeChanges(result));
        return ExitStatus::Success;
    } catch (const Error &error) {
        console::tell(describeAt(error, file, sql));
        return ExitStatus::NotSuccessful;
    }
}

} // namespace

ExitStatus initCommand(const QCommandLineParser &options)
{
    const QString folder = options.positionalArguments().value(1);
    const bool empty = options.isSet("empty");
    createWorkspace(folder, empty ? WorkspaceContent::Empty : WorkspaceContent::Tutorial);
    if (options.isSet("json"))
        console::print(toJson(Value::record({{"workspace", Value::text(QDir(folder).absolutePath())}}))
                       + '\n');
    console::tell(empty ? Tr::tr("Created an empty workspace in %1.").arg(folder)
                        : Tr::tr("Created a workspace in %1, with the job %2.").arg(folder, tutorialJobKey));
    return ExitStatus::Success;
}

QList<Command> commands()
{
    return {
        {"init",
         "DIR",
         Tr::tr("Create a workspace with the tutorial job."),
         {{"empty", Tr::tr("Leave the tutorial out.")}}},
        {"run",
         "JOB",
         Tr::tr("Run a job. Ctrl+C cancels it."),
         {{"param", Tr::tr("Set a job parameter. Can be repeated."), "K=V"}},
         runCommand,
         Command::Long},
        {"repair",
         "RUN",
         Tr::tr("Continue a run with what did not succeed."),
         {{"task", Tr::tr("Run only this task, and judge those below it again. Can be repeated."), "KEY"},
          {"iteration", Tr::tr("Run only this iteration of the task before. Can be repeated."), "N"}},
         repairCommand,
         Command::Long},
        {"runs", "[JOB]", Tr::tr("List runs, newest first."), {}, runsCommand},
        {"show", "RUN", Tr::tr("Print a run with its tasks and iterations."), {}, showCommand},
        {"check",
         "JOB",
         Tr::tr("Look for problems in a job and its input rows, without running it."),
         {},
         checkCommand,
         Command::Long},
        resultsCommand(),
        deleteRunsCommand(),
        importCommand(),
        importJobCommand(),
        exportJobCommand(),
        {"sql",
         "[TEXT]",
         Tr::tr("Run SQL and print the last result."),
         {{"file", Tr::tr("Read the SQL from this file."), "F"},
          {"warehouse", Tr::tr("Run it on this warehouse."), "ID", localWarehouseId}},
         sqlCommand,
         Command::Long},
    };
}

} // namespace rowcall
