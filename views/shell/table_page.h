#pragma once

#include "views/documents/page.h"

namespace rowcall {

/// A table or view of the catalog.
Page *makeTablePage(Project &project, const TableName &name, Commands &commands);

} // namespace rowcall
