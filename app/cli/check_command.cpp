#include "app/cli/check_command.h"

#include "app/cli/console.h"
#include "app/cli/run_report.h"
#include "model/data/json.h"
#include "model/run/job_check.h"
#include "model/workspace/workspace.h"

namespace rowcall {
namespace {

ExitStatus runCheck(const Call &call)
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
        for (const Problem &problem : JobCheck(workspace, snapshot, call.stop).checkAll(unchecked))
            report(problem, problem.describe(snapshot.key));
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

} // namespace

Command checkCommand()
{
    return {"check", "JOB",    Tr::tr("Look for problems in a job and its input rows, without running it."),
            {},      runCheck, Command::Long};
}

} // namespace rowcall
