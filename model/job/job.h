#pragma once

#include "model/data/json_object.h"

#include <QPointF>

#include <optional>

namespace rowcall {

/// The value may hold {{references}}.
struct Parameter
{
    QString key;
    QString value;

    bool operator==(const Parameter &) const = default;
};

using Parameters = QList<Parameter>;

enum class RunIf { AllSuccess, AtLeastOneSuccess, NoneFailed, AllDone, AtLeastOneFailed, AllFailed };

/// A type of task that Rowcall can run, and where a job file keeps its settings.
struct TaskKind
{
    QString field;
    QString label;
    QStringList pathField;
    QString parametersField;

    static const TaskKind &sql();
    static const TaskKind &forEach();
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

    bool operator==(const LoopSettings &) const = default;
};

constexpr auto localWarehouseId = "local";

struct Task
{
    QString key;
    QString kind = TaskKind::sql().field;
    QString parent; ///< The For each that this task is nested in.
    QStringList dependsOn;
    RunIf runIf = RunIf::AllSuccess;
    bool disabled = false;
    RetryPolicy retry;
    int timeoutSeconds = 0;

    QString path;
    QString warehouse = localWarehouseId;
    Parameters parameters;
    LoopSettings loop;

    std::optional<QPointF> position;
    /// The task as it was read, so that fields unknown to Rowcall survive a save.
    JsonObject source;

    bool isLoop() const { return kind == TaskKind::forEach().field; }
    bool isNested() const { return !parent.isEmpty(); }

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

QStringList keysOf(const Parameters &parameters);

} // namespace rowcall
