#pragma once

#include "model/job/job.h"
#include "model/workspace/item.h"

namespace rowcall {

class Workspace;

// The files of jobs, queries and notebooks. These functions throw an Error for the user.

/// The type of task that runs an item.
const TaskType &taskTypeOf(Item::Kind kind);
/// What tasks of a type run; None if they run no item.
Item::Kind kindRunBy(const TaskType &type);
/// What a task runs; an item of no kind if it runs none.
Item itemRunBy(const Workspace &workspace, const Task &task);

/// A name that is free for a new item of `kind`.
QString suggestItemName(const Workspace &workspace, Item::Kind kind);
Item createItem(Workspace &workspace, Item::Kind kind, const QString &name);
/// Writes `text`, the original's content, under a free name like the original's.
Item copyItem(Workspace &workspace, const Item &original, const QString &text);
void moveItemToTrash(const Workspace &workspace, const Item &item);

/// A new name for an item, and all that has to follow it.
class Renaming
{
public:
    /// Changes nothing. Throws if the item cannot have this name now.
    Renaming(Workspace &workspace, Item item, QString name);

    /// The same as before if only the title of a job changes.
    const Item &renamed() const { return m_renamed; }

    void moveFile() const;
    /// Gives the job its new title if it is the one that is renamed, and makes its tasks follow the item.
    void applyTo(const QString &jobKey, Job &job) const;
    /// Waits for the history.
    void moveRuns() const;

private:
    Workspace &m_workspace;
    Item m_item;
    QString m_name;
    Item m_renamed;
};

} // namespace rowcall
