#pragma once

#include "model/sql/names.h"

namespace rowcall {

class Workspace;

/// Writes a job that runs a starter query for each row of a table, with its two queries. Gives the job's key.
QString createJobFromTable(Workspace &workspace, const TableName &name);

} // namespace rowcall
