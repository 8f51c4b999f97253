#include "model/databricks/child_jobs.h"

#include "model/data/wording.h"
#include "model/job/template.h"

namespace rowcall {

namespace {

constexpr int maxConcurrentRunsOnDatabricks = 1000;

/// Turns what steps take from outside their row into parameters of the child job.
class PassedValues
{
public:
    PassedValues(const Job &parent, const QList<Task> &steps)
    {
        for (const Task &step : steps) {
            m_stepKeys << step.key;
            m_takenNames << keysOf(step.parameters);
        }
        // These reach every task under their own names, also without a reference.
        for (const Parameter &parameter : parent.parameters)
            m_parameters.append({parameter.key, Reference{{"job", "parameters", parameter.key}}.spelled()});
        m_takenNames << keysOf(m_parameters);
    }

    const Parameters &parameters() const { return m_parameters; }

    QString asSeenFromChild(const Reference &reference)
    {
        QString spelled = reference.spelled();
        if (reference.path.first() == "task" || m_stepKeys.contains(reference.task()))
            return spelled;
        const auto known = std::ranges::find(m_parameters, spelled, &Parameter::value);
        const QString name = known == m_parameters.end() ? add(reference) : known->key;
        return Reference{{"job", "parameters", name}}.spelled();
    }

private:
    QString add(const Reference &reference)
    {
        // A job's parameter would override a task's of the same name. Databricks takes only ASCII names.
        const QString ascii =
            QString::fromLatin1(keyFrom(reference.path.join('_')).toUtf8().toPercentEncoding({}, {}, '_'));
        m_takenNames << uniqueName(ascii.left(90), m_takenNames);
        m_parameters.append({m_takenNames.last(), reference.spelled()});
        return m_takenNames.last();
    }

    QStringList m_stepKeys;
    QStringList m_takenNames;
    Parameters m_parameters;
};

} // namespace

Job moveStepsToChildJob(Job &job, const QString &loopKey, const QString &childKey)
{
    Job child{.name = childKey};
    for (const Task *step : job.stepsOf(loopKey))
        child.tasks << *step;
    PassedValues passed(job, child.tasks);
    QStringList previous;
    for (Task &step : child.tasks) {
        step.parent.clear();
        step.dependsOn = previous;
        if (!step.disabled)
            previous = {step.key};
        for (Parameter &parameter : step.parameters) {
            parameter.value =
                Template::lenient(parameter.value).replaced([&passed](const Reference &reference) {
                    return passed.asSeenFromChild(reference);
                });
        }
    }
    for (const Parameter &parameter : passed.parameters())
        child.parameters.append({parameter.key, {}});
    // Databricks would otherwise run one row at a time, and skip those that have to wait.
    const qint64 rowsAtOnce = qint64(job.task(loopKey)->loop.concurrency) * job.maxConcurrentRuns;
    child.maxConcurrentRuns = int(std::clamp<qint64>(rowsAtOnce, 1, maxConcurrentRunsOnDatabricks));
    child.source.set("queue", Value::record({{"enabled", Value::boolean(true)}}));
    // The steps may name these.
    for (const char *field : {"environments", "git_source", "job_clusters"}) {
        if (job.source.contains(field))
            child.source.set(field, job.source.value(field));
    }

    const QString callKey = uniqueName(loopKey + "_steps", job.taskKeys());
    job.tasks.removeIf([&loopKey](const Task &task) { return task.parent == loopKey; });
    job.tasks.append({.key = callKey,
                      .type = &TaskType::runJob(),
                      .parent = loopKey,
                      .path = childKey,
                      .parameters = passed.parameters()});
    return child;
}

} // namespace rowcall
