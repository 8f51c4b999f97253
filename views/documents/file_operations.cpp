#include "views/documents/file_operations.h"

#include "model/data/wording.h"
#include "model/job/job_json.h"
#include "model/notebook/notebook.h"

#include <QDir>
#include <QRegularExpression>
#include <QStandardPaths>

namespace rowcall::files {
namespace {

QString pathOf(const Item &item)
{
    return item.kind == Item::Job ? jobPathOf(item.id) : item.id;
}

FileDocument &fileOf(Project &project, const Item &item)
{
    return static_cast<FileDocument &>(project.document(item));
}

QStringList namesInUse(Project &project, Item::Kind kind)
{
    QStringList names = kind == Item::Job ? project.jobKeys() : QStringList();
    for (const QString &path : project.codePaths(Project::taskTypeOf(kind)))
        names << Project::taskTypeOf(kind).nameOf(path);
    return names;
}

/// The item that `name` stands for. It keeps the file type of `model`, if that is given.
Item itemNamed(Item::Kind kind, const QString &name, const Item &model = {})
{
    static const QRegularExpression valid(R"(\A(\w[\w .()+-]{0,99}(/|\z))+(?<!/)\z)",
                                          QRegularExpression::UseUnicodePropertiesOption);
    if (kind == Item::Job ? keyFrom(name).isEmpty() : !valid.match(name).hasMatch())
        throw Error(Tr::tr(
            "A name starts with a letter or digit, and may go on with those, spaces and _ - + . ( )."));
    if (kind == Item::Job)
        return {kind, keyFrom(name)};
    const TaskType &taskType = Project::taskTypeOf(kind);
    if (taskType.suffixes.contains('.' + QFileInfo(name).suffix()) && model.id.isEmpty())
        return {kind, taskType.folder + '/' + name};
    const QString suffix =
        model.id.isEmpty() ? taskType.suffixes.first() : '.' + QFileInfo(model.id).suffix();
    return {kind, taskType.folder + '/' + (name.endsWith(suffix) ? name : name + suffix)};
}

void checkIsFree(Project &project, const Item &item)
{
    if (QFileInfo::exists(project.workspace().absolutePath(pathOf(item))))
        throw Error(Tr::tr("%1 exists already.").arg(pathOf(item)));
}

Item write(Project &project, const Item &item, const QString &text)
{
    checkIsFree(project, item);
    project.workspace().writeText(pathOf(item), text);
    project.refreshFiles();
    return item;
}

} // namespace

QString suggestName(Project &project, Item::Kind kind)
{
    const QString name = uniqueName("new_" + Project::taskTypeOf(kind).noun, namesInUse(project, kind));
    return kind == Item::Job ? 'N' + name.sliced(1).replace('_', ' ') : name;
}

Item create(Project &project, Item::Kind kind, const QString &name)
{
    const Item item = itemNamed(kind, name);
    const QString text = kind == Item::Job        ? jobToJson({.name = name})
                         : kind == Item::Notebook ? Notebook::blank(item.id).toText()
                                                  : QString();
    return write(project, item, text);
}

Item rename(Project &project, Item old, const QString &name)
{
    Item renamed = itemNamed(old.kind, name, old);
    if (renamed != old)
        checkIsFree(project, renamed);
    if (old.kind == Item::Job && project.workspace().engine().isBusy())
        throw Error(Tr::tr("A job can be renamed when no run is going on."));
    if (old.kind == Item::Job && project.job(old.id).loadError().isEmpty())
        project.job(old.id).rewrite([&name](Job &job) { job.name = name; });
    if (renamed == old)
        return old;

    const bool isModified = project.isModified(old);
    const JsonObject draft = fileOf(project, old).draft()();
    const QString target = project.workspace().absolutePath(pathOf(renamed));
    QFile file(project.workspace().absolutePath(pathOf(old)));
    QDir().mkpath(QFileInfo(target).path());
    if (!file.rename(target))
        throw Error(Tr::tr("%1 cannot be renamed: %2.").arg(pathOf(old), file.errorString()));
    project.close(old);
    if (isModified)
        fileOf(project, renamed).restore(draft);
    project.refreshFiles();

    for (const QString &key : project.jobKeys()) {
        project.job(key).rewrite([&](Job &job) {
            for (Task &task : job.tasks) {
                if (project.itemOf(task) == old)
                    task.path = renamed.id;
            }
        });
    }
    if (old.kind == Item::Job) {
        inBackground(
            &project,
            [&history = project.workspace().history(), old, renamed] {
                history.renameJob(old.id, renamed.id);
            },
            [&project] { emit project.historyChanged(); }, project.reporter());
    }
    return renamed;
}

Item duplicate(Project &project, const Item &item)
{
    const FileDocument &original = fileOf(project, item);
    if (!original.loadError().isEmpty())
        throw Error(original.loadError());
    if (item.kind != Item::Job) {
        const QString stem = original.title().remove(QRegularExpression(R"(\.(ipynb|sql)$)"));
        return write(project,
                     itemNamed(item.kind, uniqueName(stem + "_copy", namesInUse(project, item.kind)), item),
                     original.text());
    }
    Job job = project.job(item.id).job();
    job.name = Tr::tr("%1 (copy)").arg(original.title());
    return write(project, {Item::Job, uniqueName(item.id + "_copy", project.jobKeys())}, jobToJson(job));
}

void moveToTrash(Project &project, const Item &item)
{
    // Unsaved changes go to the trash with the file, so that nothing is lost for good.
    fileOf(project, item).save();
    QFile file(project.workspace().absolutePath(pathOf(item)));
    // Without the folder that holds the trash, Qt makes one in the working directory.
    QDir().mkpath(QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation));
    if (file.exists() && !file.moveToTrash())
        throw Error(Tr::tr("%1 cannot be moved to the trash, so it was kept: %2.")
                        .arg(pathOf(item), file.errorString()));
    project.close(item);
    project.refreshFiles();
}

QStringList usersOf(Project &project, const Item &item)
{
    QStringList titles;
    for (const QString &key : project.jobKeys()) {
        const QList<Task> &tasks = project.job(key).job().tasks;
        if (std::ranges::find(tasks, item, std::bind_front(&Project::itemOf, &project)) != tasks.end())
            titles << project.job(key).title();
    }
    return titles;
}

} // namespace rowcall::files
