#pragma once

#include "model/data/json_object.h"
#include "model/data/parameter.h"
#include "model/sql/names.h"

#include <QMap>
#include <QPointF>

#include <optional>

namespace rowcall {

enum class RunIf { AllSuccess, AtLeastOneSuccess, NoneFailed, AllDone, AtLeastOneFailed, AllFailed };

/// A type of task that Rowcall can run, and where a job file keeps its settings.
struct TaskKind
{
    QString field;
    QString label;
    QString noun; ///< "query": what a task's path names, and what a new task is called.
    QStringList pathField;
    QString parametersField;
    /// Where its code files are kept. A kind with code runs on a warehouse.
    QString folder;
    QStringList suffixes;

    bool hasCode() const { return !folder.isEmpty(); }
    /// Whether it takes parameters, and so can be the task in a For each.
    bool isNestable() const { return !parametersField.isEmpty(); }

    /// "read_segments" for queries/read_segments.sql. A path outside the kind's folder is given whole.
    QString nameOf(const QString &path) const;
    QString pathOf(const QString &name) const { return folder + '/' + name + suffixes.first(); }

    static const TaskKind &sql();
    static const TaskKind &notebook();
    static const TaskKind &forEach();
    static const TaskKind &condition();
    static const TaskKind &runJob();
    static QList<const TaskKind *> all();
    /// Null for a type that Rowcall cannot run.
    static const TaskKind *find(const QString &field);
};

struct RetryPolicy
{
    int maxRetries = 0; ///< -1 is endless.
    qint64 minIntervalMillis = 0;
    bool onTimeout = false;

    bool operator==(const RetryPolicy &) const = default;
};

struct LoopSettings
{
    QString inputs;
    int concurrency = 1;
    int stopAfterFailures = 0; ///< 0 is never.
    bool oneByOne = false;     ///< No batches.

    bool operator==(const LoopSettings &) const = default;
};

struct Condition
{
    QString left;
    QString op = "EQUAL_TO";
    QString right;

    /// The names that `op` may have, each with its sign.
    static QList<std::pair<QString, QString>> operators();
    QString describe() const;

    bool operator==(const Condition &) const = default;
};

struct Task
{
    QString key;
    QString kind = TaskKind::sql().field;
    QString parent; ///< The For each that this task is nested in.
    QStringList dependsOn;
    QMap<QString, bool> outcomes; ///< For a dependency that is a condition, the branch that leads here.
    RunIf runIf = RunIf::AllSuccess;
    bool disabled = false;
    RetryPolicy retry;
    int timeoutSeconds = 0;

    QString path; ///< Of its code; for a run-job task, the job's key.
    QString warehouse = localWarehouseId;
    Parameters parameters;
    LoopSettings loop;
    Condition condition;

    std::optional<QPointF> position;
    /// The task as it was read, so that fields unknown to Rowcall survive a save.
    JsonObject source;

    bool isLoop() const { return kind == TaskKind::forEach().field; }
    bool isCondition() const { return kind == TaskKind::condition().field; }
    bool runsJob() const { return kind == TaskKind::runJob().field; }
    bool hasCode() const;
    bool isNestable() const;
    /// The texts that may hold references, apart from a loop's inputs.
    QStringList templates() const;
    bool isNested() const { return !parent.isEmpty(); }
    /// Its own key, or that of its For each: the one that the graph and a run know it by.
    const QString &outerKey() const { return isNested() ? parent : key; }

    bool operator==(const Task &) const = default;
};

/// A job as a plain value. Task keys are unique, and nested tasks are listed like any other.
struct Job
{
    QString name;
    Parameters parameters;
    QList<Task> tasks;
    int timeoutSeconds = 0;
    int maxConcurrentRuns = 1;
    JsonObject source;

    const Task *task(const QString &key) const;
    Task *task(const QString &key);
    const Task *nestedIn(const QString &loopKey) const;
    QStringList taskKeys() const;

    bool operator==(const Job &) const = default;
};

} // namespace rowcall
