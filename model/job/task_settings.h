#pragma once

#include "model/job/job.h"

namespace rowcall {

/// The members of a task's body that its type describes. Throws for one of the wrong JSON type.
JsonObject readSettings(const JsonObject &body, const TaskType &type);
/// A setting that has a fallback is always written, because Databricks may not know that fallback.
void writeSettings(const Task &task, JsonObject &body);

/// A task that takes parameters gets the tables that its settings name under such names, which no marker has.
QString parameterOfSetting(const QString &field);
/// The id of the warehouse on which the task's code runs. A copy's query runs on its source.
QString codeWarehouseOf(const Task &task);

/// The strings in a setting, at any depth.
QStringList textsIn(const Value &setting);
Value withChangedTexts(const Value &setting, const std::function<QString(const QString &)> &change);

/// What is wrong with the task's settings, apart from their references.
QList<SettingProblem> checkSettings(const Task &task, const QStringList &warehouseIds);
/// Nothing if `id` is among `warehouseIds`.
QString warehouseObjection(const QString &id, const QStringList &warehouseIds);

} // namespace rowcall
