#pragma once

#include "views/documents/project.h"

namespace rowcall {

/// Asks for a bundle or Jobs API file, imports it, and shows what is left to do.
void askForJobImport(QWidget *parent, Project &project);
/// Saves the job, asks for a folder, writes the bundle, and shows what Databricks would do otherwise.
void askForJobExport(QWidget *parent, Project &project, const QString &jobKey);

} // namespace rowcall
