#pragma once

#include "views/documents/project.h"
#include "views/support/commands.h"

namespace rowcall {

/// Previews the file exactly as it would be stored, and imports it. With no `table`, a new one is suggested.
void openImportDialog(QWidget *parent, Project &project, Commands &commands, const QString &path,
                      const TableName &table);
/// Asks for the file first.
void askForImport(QWidget *parent, Project &project, Commands &commands, const TableName &table);

} // namespace rowcall
