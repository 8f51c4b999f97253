#pragma once

#include "model/job/job.h"

#include <functional>

namespace rowcall {

/// Where a job file keeps what Databricks has no field for.
constexpr auto rowcallField = "rowcall";

/// The members of a task's JSON that name a type. A valid task has one.
QStringList typeFieldsIn(const JsonObject &task);
/// The type of a task's JSON, if Rowcall can run it.
const TaskType *runnableTypeOf(const JsonObject &task);
/// The path of a task's code or the key of its job, in the object under the type's field.
QString targetIn(const JsonObject &body, const TaskType &type);
void setTargetIn(JsonObject &body, const TaskType &type, const QString &target);

/// Calls `change` for each task of a job's JSON, nested ones too. What is no task is left alone.
void changeTasks(JsonObject &job, const std::function<void(JsonObject &task)> &change);

} // namespace rowcall
