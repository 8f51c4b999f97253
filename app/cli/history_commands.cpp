#include "app/cli/history_commands.h"

#include "app/cli/console.h"
#include "app/cli/error_text.h"
#include "app/cli/run_report.h"
#include "model/data/json.h"
#include "model/data/wording.h"
#include "model/history/combined_result.h"
#include "model/history/run_deletion.h"
#include "model/job/job_json.h"
#include "model/table/export/exporter.h"
#include "model/workspace/workspace.h"

namespace rowcall {
namespace {

RowSet resultOf(History &history, const RunRecord &run, const QString &key, const std::stop_token &stop)
{
    const TaskRecord &record = recordOf(jobFromJson(run.definition), run, key);
    if (record.isLoop) {
        const int step = record.stepIndexOf(key);
        const Tally &tally = step == wholeRow ? record.iterations : record.steps[step].iterations;
        if (tally.succeeded() < record.output.count)
            console::tell(
                Tr::tr("Iterations that have not succeeded have no output: %1.").arg(tally.describe()));
        const CombinedResult result =
            combinedResult(history, record, stop, StatusColumns::UnlessAllSucceeded, step);
        if (result.lostOutputs > 0)
            console::tell(describeLostOutputs(result.lostOutputs));
        return result.rows;
    }
    if (record.status.state != State::Success || record.output.id == 0)
        throw Error(Tr::tr("%1 has returned no table in this run.").arg(key));
    return history.results().read(record.output, 0, record.output.count);
}

ExitStatus runResults(const Call &call)
{
    History &history = call.workspace.history();
    const RowSet rows =
        resultOf(history, history.run(numberFrom(call.argument(), "RUN")), call.argument(1), call.stop);
    if (call.options.isSet("output")) {
        const QString file = call.options.value("output");
        try {
            exportRows(RowStream::of(rows), QDir(call.caller.directory).absoluteFilePath(file),
                       call.workspace.warehouse(localWarehouseId), call.stop);
        } catch (const Error &error) {
            console::tell(commandLineText(error.within(file)));
            return ExitStatus::NotSuccessful;
        }
        console::tell(Tr::tr("Wrote %1 to %2.").arg(rowCountText(rows.rowCount()), file));
    } else if (call.wantsJson()) {
        QByteArray json;
        console::appendRowsJson(json, rows);
        console::print(json + '\n');
    } else {
        console::printRows(rows);
    }
    return ExitStatus::Success;
}

ExitStatus runDeletion(const Call &call)
{
    if (call.options.isSet("before") == !call.argument().isEmpty()
        || (call.options.isSet("job") && !call.options.isSet("before")))
        throw Error(Tr::tr("Give either a run, or --before with or without --job."));
    QList<qint64> ids;
    if (call.options.isSet("before")) {
        const QDate day = QDate::fromString(call.options.value("before"), "yyyy-MM-dd");
        if (!day.isValid())
            throw Error(Tr::tr("--before takes a date such as 2027-01-31."));
        const QString job = call.options.value("job");
        const QList<RunSummary> runs = call.workspace.history().runs(job);
        if (call.options.isSet("job") && !call.workspace.hasJob(job) && (job.isEmpty() || runs.isEmpty()))
            throw Error(Tr::tr("There is no job %1.").arg(job) + didYouMean(job, call.workspace.jobKeys()));
        ids = deletableRunsBefore(runs, day);
    } else {
        ids << numberFrom(call.argument(), "RUN");
    }
    if (!ids.isEmpty())
        call.workspace.deleteRuns(ids);
    if (call.wantsJson())
        console::print(toJson(Value::record({{"deleted", Value::integer(ids.size())}})) + '\n');
    else
        console::printLine(Tr::tr("Deleted %Ln run(s).", nullptr, ids.size()));
    return ExitStatus::Success;
}

ExitStatus listRuns(const Call &call)
{
    Workspace &workspace = call.workspace;
    const QString job = call.argument();
    const QList<RunSummary> runs = workspace.history().runs(job);
    if (runs.isEmpty() && !job.isEmpty() && !workspace.hasJob(job))
        throw Error(Tr::tr("There is no job %1.").arg(job) + didYouMean(job, workspace.jobKeys()));
    printRunList(runs, formatOf(call));
    return ExitStatus::Success;
}

ExitStatus showRun(const Call &call)
{
    const int runId = numberFrom(call.argument(), "RUN");
    Workspace &workspace = call.workspace;
    printRun(workspace.history(), workspace.history().run(runId), formatOf(call));
    return ExitStatus::Success;
}

} // namespace

Command runsCommand()
{
    return {"runs", "[JOB]", Tr::tr("List runs, newest first."), {}, listRuns};
}

Command showCommand()
{
    return {"show", "RUN", Tr::tr("Print a run with its tasks and iterations."), {}, showRun};
}

Command resultsCommand()
{
    return {"results",
            "RUN TASK",
            Tr::tr("Print the output of all iterations of a loop, or of one step, as one table."),
            {{{"o", "output"}, Tr::tr("Write it to a .csv, .xlsx, .parquet or .json file."), "FILE"}},
            runResults,
            Command::Long};
}

Command deleteRunsCommand()
{
    return {"delete-runs",
            "[RUN]",
            Tr::tr("Delete one run for good, or all before a date."),
            {{"before", Tr::tr("Delete the runs that started before this day."), "DATE"},
             {"job", Tr::tr("With --before: only those of this job."), "JOB"}},
            runDeletion};
}

} // namespace rowcall
