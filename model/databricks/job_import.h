#pragma once

#include "model/databricks/bundle.h"

namespace rowcall {

class Workspace;

struct JobImport
{
    QStringList jobKeys;
    QStringList files; ///< The queries and notebooks, relative to the workspace.
    /// Databricks' ids that the workspace has no warehouse for. Their tasks cannot run yet.
    QStringList unmappedWarehouses;
    QStringList notes; ///< What the user should know or has to put right.
};

/// Adds the bundle's jobs with their code. It replaces no file, and writes none if a job cannot be read.
/// `warehouses` map Databricks' ids to the workspace's.
JobImport importJobs(Workspace &workspace, const Bundle &bundle,
                     const QMap<QString, QString> &warehouses = {});

} // namespace rowcall
