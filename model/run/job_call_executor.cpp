#include "model/run/job_call_executor.h"

namespace rowcall {
namespace {

class JobCallWorker final : public Worker
{
public:
    JobCallWorker(const Task &task, ChildRuns *childRuns)
        : m_task(task)
        , m_childRuns(childRuns)
    {
    }

    void run(AttemptCall &call) override
    {
        if (!m_childRuns)
            throw Error(
                Tr::tr("A run-job task runs only in a run. To try the job %1, open it.").arg(m_task.path));
        const auto [child, cause] = m_childRuns->runChild(m_task, call);
        const State state = child.status.state;
        const QString outcome = child.describe();
        if (state != State::Success && state != State::SuccessWithFailures)
            throw Error((cause + '\n' + outcome).trimmed());
        call.output.log = outcome;
    }

private:
    const Task &m_task;
    ChildRuns *m_childRuns;
};

} // namespace

JobCallExecutor::JobCallExecutor(Task task, const ExecutorContext &context)
    : m_task(std::move(task))
    , m_childRuns(context.childRuns)
{
}

QString JobCallExecutor::lastingEffect()
{
    return {};
}

std::unique_ptr<Worker> JobCallExecutor::createWorker()
{
    return std::make_unique<JobCallWorker>(m_task, m_childRuns);
}

} // namespace rowcall
