#include "app/cli/run_commands.h"

#include "app/cli/console.h"
#include "app/cli/error_text.h"
#include "app/cli/progress_bar.h"
#include "app/cli/run_report.h"
#include "model/workspace/workspace.h"

#include <QEventLoop>
#include <QFutureWatcher>

namespace rowcall {
namespace {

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
        console::tell(commandLineText(error));
        return ExitStatus::NotSuccessful;
    }
}

ExitStatus runJob(const Call &call)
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
    return follow(call, [&] {
        return workspace.engine().start(call.argument(), overrides, {},
                                        call.options.isSet("all-rows") ? RowScope::All
                                                                       : RowScope::NewOrChanged);
    });
}

/// Each --iteration belongs to the --task before it.
QList<RepairChoice> choicesOf(const Call &call)
{
    QStringList tasks = call.options.values("task");
    QStringList iterations = call.options.values("iteration");
    if (tasks.isEmpty() && !iterations.isEmpty())
        throw Error(Tr::tr("--iteration needs a --task that names the loop."));
    if (tasks.isEmpty() && call.options.isSet("written"))
        throw Error(Tr::tr("--written needs a --task, and for a loop an --iteration."));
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
    for (RepairChoice &choice : choices)
        choice.action = call.options.isSet("written") ? RepairChoice::MarkWritten : RepairChoice::Rerun;
    return choices;
}

ExitStatus runRepair(const Call &call)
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

} // namespace

Command runCommand()
{
    return {"run",
            "JOB",
            Tr::tr("Run a job. Ctrl+C cancels it."),
            {{"param", Tr::tr("Set a job parameter. Can be repeated."), "K=V"},
             {"all-rows", Tr::tr("Also run the rows that are unchanged.")}},
            runJob,
            Command::Long};
}

Command repairCommand()
{
    return {"repair",
            "RUN",
            Tr::tr("Continue a run with what did not succeed."),
            {{"task", Tr::tr("Run only this task, and judge those below it again. Can be repeated."), "KEY"},
             {"iteration", Tr::tr("Run only this iteration of the task before. Can be repeated."), "N"},
             {"written", Tr::tr("Count what you name, which may have been written, as a success.")}},
            runRepair,
            Command::Long};
}

} // namespace rowcall
