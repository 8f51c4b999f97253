#include "model/run/commits_in_doubt.h"

#include "model/job/job_json.h"
#include "model/run/attempt_journal.h"

namespace rowcall {
namespace {

Attempt settled(Attempt attempt, CommitOutcome outcome)
{
    if (outcome == CommitOutcome::Unknown) {
        if (std::exchange(attempt.status.state, State::Unconfirmed) == State::Interrupted)
            attempt.error = unconfirmedMessage();
        return attempt;
    }
    attempt.transaction.clear();
    attempt.appendedTable.clear();
    if (outcome == CommitOutcome::Committed) {
        attempt.status.state = State::Success;
        attempt.error.clear();
        return attempt;
    }
    attempt.status.state = State::Interrupted;
    return {.subject = attempt.subject,
            .status = attempt.status,
            .error = Tr::tr("The server has rolled its writes back."),
            .parameters = attempt.parameters,
            .codeId = attempt.codeId};
}

} // namespace

void settleCommitsInDoubt(History &history, Warehouses &warehouses, const RunRecord &run,
                          QList<RepairChoice> &choices, const std::stop_token &stop)
{
    const Job job = jobFromJson(run.definition);
    QList<Attempt> attempts;
    QHash<std::pair<QString, int>, RepairChoice *> chosen;
    for (RepairChoice &choice : choices)
        chosen.insert({recordOf(job, run, choice.task).key, choice.iteration.value_or(0)}, &choice);

    for (const TaskRecord &task : run.tasks) {
        if (!needsRepair(task.status.state) || task.status.start == 0)
            continue;
        const QString &warehouse =
            (task.isLoop ? job.stepsOf(task.key).first() : job.task(task.key))->warehouse;
        std::unique_ptr<TaskSession> session;
        for (Attempt attempt : history.attemptsInDoubt(task.isLoop ? task.output.id : task.id)) {
            CommitOutcome outcome = CommitOutcome::Unknown;
            if (!attempt.transaction.isEmpty() && warehouses.dialects().contains(warehouse)) {
                if (!session)
                    session = warehouses.warehouse(warehouse).openTaskSession();
                outcome = session->outcomeOf(attempt.transaction, stop);
            }
            RepairChoice *choice = chosen.take({task.key, attempt.subject.iteration});
            if (choice && choice->action == RepairChoice::MarkWritten && outcome == CommitOutcome::Unknown) {
                outcome = CommitOutcome::Committed;
                // If it did not run to its end, its output is lost, and not empty.
                if (attempt.output.id == 0 || !attempt.appendedTable.isEmpty())
                    attempt.status.duration = -1;
            }
            if (choice && outcome == CommitOutcome::Committed && !choice->fixedInput)
                choice->action = RepairChoice::Finish;
            attempts << settled(attempt, outcome);
        }
    }
    for (const RepairChoice *choice : std::as_const(chosen)) {
        if (choice->action == RepairChoice::MarkWritten)
            throw Error(
                Tr::tr("Only a task or an iteration that may have been written can be marked as written."));
    }
    history.settle(run.summary.id, attempts);
}

} // namespace rowcall
