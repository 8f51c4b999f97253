#pragma once

#include "model/job/job.h"

/// Changes to a job that keep its parts consistent. One with an objection function expects that to be empty.
namespace rowcall::edits {

/// Adds `task` under a key that is free, and gives that key.
QString addTask(Job &job, Task task);
/// Removes the tasks, those nested in them, and the edges to them.
void removeTasks(Job &job, const QStringList &keys);
void changeType(Job &job, const QString &key, const TaskType &type);

QString renameObjection(const Job &job, const QString &key, const QString &newKey);
/// Dependencies and references follow, and a loop keeps its rows that are done.
void renameTask(Job &job, const QString &key, const QString &newKey);

/// Why `to` cannot depend on `from`; nothing if it can.
QString connectObjection(const Job &job, const QString &from, const QString &to);
/// A For each without inputs gets the rows of a SQL task. `outcome` is the branch, if `from` is a condition.
void connectTasks(Job &job, const QString &from, const QString &to, bool outcome = true);
void disconnectTasks(Job &job, const QString &from, const QString &to);

QString nestObjection(const Job &job, const QString &key, const QString &loopKey);
/// Makes the task the step at `index`, or the last one, wherever it was. Its edges go over to the For each,
/// where they make no cycle.
void nestTask(Job &job, const QString &key, const QString &loopKey, qsizetype index = -1);
void unnestTask(Job &job, const QString &key);

/// A job of just these tasks and those nested in them.
Job extractTasks(const Job &job, const QStringList &keys);
/// Adds the tasks of `part` under free keys, and gives the keys of those that are not nested.
QStringList insertTasks(Job &job, Job part);

/// Maps each of `wanted` that has no value yet to the input column of its name.
void mapColumnsByName(Task &task, const QStringList &wanted, const QStringList &columns);

/// Moves all tasks that run on one warehouse to another.
void replaceWarehouse(Job &job, const QString &from, const QString &to);

} // namespace rowcall::edits
