#pragma once

#include "model/run/run_plan.h"
#include "views/documents/project.h"

namespace rowcall {

/// Shows what a repair would run, and calls `repair` if the user agrees.
void confirmRepair(QWidget *parent, Project &project, const Job &job, const RunRecord &run,
                   const QList<RepairChoice> &choices, const std::function<void()> &repair);

void confirmWritten(QWidget *parent, const QString &question, const std::function<void()> &mark);
void askToDeleteRun(QWidget *parent, Project &project, qint64 runId);
/// Asks for a date, and deletes the job's runs that started before it.
void askToDeleteOldRuns(QWidget *parent, Project &project, const QString &jobKey);

} // namespace rowcall
