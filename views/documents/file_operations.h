#pragma once

#include "views/documents/project.h"

/// Creating, renaming, duplicating and deleting jobs, queries and notebooks, with the unsaved changes that
/// the window has to them. Each throws an Error for the user, and those that make an item give it.
namespace rowcall::files {

Item create(Project &project, Item::Kind kind, const QString &name);
/// The jobs that use it follow, and a job's runs.
Item rename(Project &project, Item old, const QString &name);
Item duplicate(Project &project, const Item &item);
void moveToTrash(Project &project, const Item &item);
/// The titles of the jobs that use `item`.
QStringList usersOf(Project &project, const Item &item);

} // namespace rowcall::files
