#pragma once

#include "model/table/table.h"

namespace rowcall {

class Workspace;

/// Throws if there is no such warehouse. The table itself is looked for when it is used.
std::unique_ptr<Table> openTable(Workspace &workspace, const TableName &name);

} // namespace rowcall
