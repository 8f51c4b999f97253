#pragma once

#include "model/data/json_object.h"
#include "model/table/import/import_target.h"

namespace rowcall {

/// How a file was imported.
struct LastImport
{
    QString warehouse;
    QString table;
    ImportMode mode = ImportMode::Append;
    QString key;
    JsonObject options;
    bool hasCreatedTable = false;
};

/// Files are known by their name alone, since next month's comes in another folder. They are kept for each
/// workspace, in the user's settings.
std::optional<LastImport> lastImportOf(const QString &workspaceFolder, const QString &path);
void rememberImport(const QString &workspaceFolder, const QString &path, const LastImport &import);

} // namespace rowcall
