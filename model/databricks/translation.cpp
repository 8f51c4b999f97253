#include "model/databricks/translation.h"

#include "model/data/json.h"
#include "model/data/value_text.h"
#include "model/job/job_fields.h"
#include "model/job/job_json.h"
#include "model/job/substitutions.h"

namespace rowcall {
namespace {

/// Under "rowcall": the settings whose value is a variable that could not be resolved.
constexpr auto unresolvedField = "unresolved";

/// Calls `change` for each object that may have Rowcall's own key: the job, its tasks, and their bodies.
void changeSettings(JsonObject &job, const std::function<void(JsonObject &)> &change)
{
    change(job);
    changeTasks(job, [&change](JsonObject &task) {
        change(task);
        if (const TaskType *type = runnableTypeOf(task)) {
            JsonObject body = task.object(type->field);
            change(body);
            task.set(type->field, body.toValue());
        }
    });
}

/// A variable can stand where a job needs a number, a flag or a list.
void fitTypedSettings(JsonObject &settings)
{
    static const QStringList typed{
        "base_parameters", "concurrency",         "depends_on",  "disabled",
        "job_parameters",  "max_concurrent_runs", "max_retries", "min_retry_interval_millis",
        "parameters",      "retry_on_timeout",    "run_if",      "task",
        "tasks",           "timeout_seconds"};
    JsonObject unresolved;
    for (const QString &key : typed) {
        const Value value = settings.value(key);
        if (value == Value::text("true") || value == Value::text("false")) {
            settings.set(key, Value::boolean(value == Value::text("true")));
        } else if (value.kind() == Kind::Text && !substitutionsIn(value).isEmpty()) {
            unresolved.set(key, value);
            settings.remove(key);
        }
    }
    JsonObject own = settings.object(rowcallField);
    if (!unresolved.isEmpty())
        own.setObject(unresolvedField, unresolved);
    settings.setObject(rowcallField, own);
}

void renewReferences(Parameters &parameters, QStringList &notes)
{
    static const QMap<QString, QString> successors{{"job_id", "job.id"},
                                                   {"parent_run_id", "job.run_id"},
                                                   {"run_id", "task.run_id"},
                                                   {"start_date", "job.start_time.iso_date"},
                                                   {"start_time", "job.start_time.timestamp_ms"},
                                                   {"task_key", "task.name"}};
    for (Parameter &parameter : parameters) {
        for (const auto [old, successor] : successors.asKeyValueRange()) {
            if (parameter.value.contains("{{" + old + "}}"))
                notes << Tr::tr("The deprecated reference {{%1}} is now {{%2}}.").arg(old, successor);
            parameter.value.replace("{{" + old + "}}", "{{" + successor + "}}");
        }
    }
}

} // namespace

Job fromDatabricks(JsonObject json, QStringList &notes)
{
    for (const QString &substitution : substitutionsIn(json.toValue())) {
        if (!substitution.startsWith("${resources.jobs.") || !substitution.endsWith(".id}"))
            notes << Tr::tr("%1 could not be resolved, and is kept as it is written.").arg(substitution);
    }
    for (const char *start : {"schedule", "trigger", "continuous"}) {
        if (!json.value(start).isNull())
            notes << Tr::tr("Its \"%1\" is kept, but Rowcall starts no job by itself.").arg(start);
    }
    changeSettings(json, fitTypedSettings);
    Job job = jobFromJson(toText(json.toValue()));
    renewReferences(job.parameters, notes);
    for (Task &task : job.tasks) {
        renewReferences(task.parameters, notes);
        if (!task.type->isKnown())
            notes << Tr::tr("The task %1 is a %2, which Rowcall keeps but cannot run.")
                         .arg(task.key, task.typeField());
        // Some tools write every number with a fraction.
        if (task.runsJob() && task.path.endsWith(".0"))
            task.path.chop(2);
    }
    return job;
}

JsonObject toDatabricks(const Job &job)
{
    JsonObject json(parseJson(jobToJson(job).toUtf8()));
    changeSettings(json, [](JsonObject &settings) {
        for (const JsonObject unresolved = settings.object(rowcallField).object(unresolvedField);
             const auto &[key, value] : unresolved.members()) {
            if (!settings.contains(key))
                settings.set(key, value);
        }
        settings.remove(rowcallField);
    });
    return json;
}

} // namespace rowcall
