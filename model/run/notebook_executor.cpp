#include "model/run/notebook_executor.h"

#include "model/job/graph.h"
#include "model/notebook/notebook_runner.h"

namespace rowcall {
namespace {

class NotebookWorker final : public Worker
{
public:
    NotebookWorker(const NotebookProgram &program, Warehouse &warehouse,
                   NotebookRunner::TaskValues taskValues)
        : m_runner(program, warehouse, std::move(taskValues))
    {
    }

    void run(AttemptCall &call) override
    {
        m_runner.run(call.parameters, call.output, call.onProgress, call.stop, call.beforeWriting);
    }

private:
    NotebookRunner m_runner;
};

} // namespace

NotebookProgram loadProgram(const Environment &environment, const QString &path, const QString &text)
{
    NotebookProgram program =
        NotebookProgram::build(environment.codeFileOf(path), text, [&environment](const QString &wanted) {
            const QString file = environment.codeFileOf(wanted);
            return std::pair(file, environment.readText(file));
        });
    program.hiddenVariables = environment.secretVariables();
    return program;
}

NotebookExecutor::NotebookExecutor(const Task &task, const ExecutorContext &context)
    : m_program(loadProgram(context.environment, task.path, context.snapshot.files.value(task.path)))
    , m_warehouse(context.environment.warehouse(task.warehouse))
    , m_scope(context.scope)
    , m_upstream(Graph(context.snapshot.job).upstreamOf(task.outerKey()))
{
    for (const Task &other : context.snapshot.job.tasks) {
        if (m_upstream.contains(other.parent))
            m_upstream.insert(other.key);
    }
}

QString NotebookExecutor::lastingEffect()
{
    return Tr::tr("Each statement of a notebook commits by itself, and Python can change anything.");
}

std::unique_ptr<Worker> NotebookExecutor::createWorker()
{
    NotebookRunner::TaskValues taskValues;
    // Outside a run a notebook has only its debugValue.
    if (m_scope.runFacts().runId != 0) {
        taskValues = [this](const QString &task, const QString &name) {
            if (!m_upstream.contains(task))
                throw Error(Tr::tr("%1 is not a task that this one depends on.").arg(task));
            return m_scope.taskValue(task, name);
        };
    }
    return std::make_unique<NotebookWorker>(m_program, m_warehouse, taskValues);
}

} // namespace rowcall
