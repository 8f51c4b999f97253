#include "model/run/mail_count.h"

#include "model/data/size_limits.h"
#include "model/data/value_text.h"
#include "model/job/graph.h"
#include "model/job/mail_type.h"
#include "model/mail/mail_settings.h"
#include "model/run/job_preview.h"

namespace rowcall {

namespace {

bool isSwitchedOn(const Job &job, const Task &task)
{
    return !task.disabled && !job.task(task.outerKey())->disabled;
}

/// Whether the job that `call` runs sends mail, itself or through others.
bool leadsToMail(Environment &environment, const Task &call, QSet<QString> &seen)
{
    if (!call.runsJob() || seen.contains(call.path) || !environment.hasJob(call.path))
        return false;
    seen << call.path;
    Job job;
    try {
        job = environment.loadJob(call.path);
    } catch (const Error &) {
        return false; // It cannot run either.
    }
    return std::ranges::any_of(job.tasks, [&](const Task &task) {
        return isSwitchedOn(job, task) && (sendsMail(task) || leadsToMail(environment, task, seen));
    });
}

/// Throws if only the run will show.
qint64 countRowsToRun(JobPreview &jobPreview, History &history, const Task &loop, const PlannedRun &run)
{
    if (!run.selection.isEverything() && run.selection.lookup == lookupOf(loop))
        return run.selection.pick(jobPreview.inputs(loop.key, limits::iterations).rows).rowCount();
    if (loop.loop.onlyChanged && !run.runsAllRows)
        return jobPreview.pendingRows(history, loop.key).toRun;
    return jobPreview.inputs(loop.key, 1).totalRows;
}

} // namespace

std::optional<qint64> countMails(Environment &environment, History &history, const PlannedRun &run,
                                 const std::stop_token &stop)
{
    Job job = environment.loadJob(run.jobKey);
    for (Parameter &parameter : job.parameters) {
        if (const Value *given = findValue(run.overrides, parameter.key))
            parameter.value = toText(*given);
    }

    qint64 count = 0;
    for (const Task &task : std::as_const(job.tasks)) {
        if (!isSwitchedOn(job, task))
            continue;
        if (QSet<QString> seen; leadsToMail(environment, task, seen))
            return std::nullopt;
        if (!sendsMail(task))
            continue;
        environment.mailSettings().check();
        if (!task.isNested()) {
            ++count;
            continue;
        }
        const Task &loop = *job.task(task.parent);
        // A task above the lookup may change what that finds.
        if (Graph(job).upstreamOf(loop.key).size() > (lookupOf(loop).isEmpty() ? 0 : 1))
            return std::nullopt;
        try {
            JobPreview jobPreview(environment, environment.snapshot(run.jobKey, job), stop);
            count += countRowsToRun(jobPreview, history, loop, run);
        } catch (const Error &) {
            return std::nullopt;
        }
    }
    return count;
}

} // namespace rowcall
