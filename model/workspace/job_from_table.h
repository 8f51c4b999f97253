#pragma once

#include "model/warehouse/catalog.h"

namespace rowcall {

class Workspace;

/// Writes a job that runs a starter query for each row of `table`, with its two queries. Gives the job's key.
QString createJobFromTable(Workspace &workspace, const CatalogEntry &table);

} // namespace rowcall
