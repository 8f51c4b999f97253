#include "views/documents/file_operations.h"

namespace rowcall::files {

Item create(Project &project, Item::Kind kind, const QString &name)
{
    Item item = createItem(project.workspace(), kind, name);
    project.files().refresh();
    return item;
}

Item rename(Project &project, Item old, const QString &name)
{
    OpenDocuments &documents = project.documents();
    const Renaming renaming(project.workspace(), old, name);
    if (renaming.renamed() != old) {
        const bool isModified = documents.isModified(old);
        const JsonObject draft = documents.file(old).draft()();
        renaming.moveFile();
        documents.close(std::move(old));
        if (isModified)
            documents.file(renaming.renamed()).restore(draft);
        project.files().refresh();
    }
    for (const QString &key : project.files().jobKeys()) {
        if (JobDocument &job = documents.job(key); job.loadError().isEmpty())
            job.rewrite(std::bind_front(&Renaming::applyTo, renaming, key));
    }
    inBackground(
        &project, [owner = project.sharedWorkspace(), renaming] { renaming.moveRuns(); }, [] {},
        project.reporter());
    return renaming.renamed();
}

Item duplicate(Project &project, const Item &item)
{
    const FileDocument &original = project.documents().file(item);
    if (!original.loadError().isEmpty())
        throw Error(original.loadError());
    Item copy = copyItem(project.workspace(), item, original.text());
    project.files().refresh();
    return copy;
}

void moveToTrash(Project &project, const Item &item)
{
    // Unsaved changes go to the trash with the file, so that nothing is lost for good.
    project.documents().file(item).save();
    moveItemToTrash(project.workspace(), item);
    project.documents().close(item);
    project.files().refresh();
}

QStringList usersOf(Project &project, const Item &item)
{
    QStringList titles;
    for (const QString &key : project.files().jobKeys()) {
        const JobDocument &job = project.documents().job(key);
        const QList<Task> &tasks = job.job().tasks;
        if (std::ranges::find(tasks, item, std::bind_front(&Project::itemOf, &project)) != tasks.end())
            titles << job.title();
    }
    return titles;
}

} // namespace rowcall::files
