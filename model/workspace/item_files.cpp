#include "model/workspace/item_files.h"

#include "model/data/wording.h"
#include "model/job/job_json.h"
#include "model/notebook/notebook.h"
#include "model/workspace/workspace.h"

#include <QRegularExpression>
#include <QStandardPaths>

namespace rowcall {

namespace {

QString filePathOf(const Item &item)
{
    return item.kind == Item::Job ? jobPathOf(item.id) : item.id;
}

QStringList itemNamesInUse(const Workspace &workspace, Item::Kind kind)
{
    if (kind == Item::Job)
        return workspace.jobKeys();
    QStringList names;
    for (const QString &path : workspace.codePaths(taskTypeOf(kind)))
        names << taskTypeOf(kind).nameOf(path);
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
    const TaskType &taskType = taskTypeOf(kind);
    if (taskType.suffixes.contains('.' + QFileInfo(name).suffix()) && model.id.isEmpty())
        return {kind, taskType.folder + '/' + name};
    const QString suffix =
        model.id.isEmpty() ? taskType.suffixes.first() : '.' + QFileInfo(model.id).suffix();
    return {kind, taskType.folder + '/' + (name.endsWith(suffix) ? name : name + suffix)};
}

void checkItemIsFree(const Workspace &workspace, const Item &item)
{
    if (QFileInfo::exists(workspace.absolutePath(filePathOf(item))))
        throw Error(Tr::tr("%1 exists already.").arg(filePathOf(item)));
}

Item writeNewItem(Workspace &workspace, const Item &item, const QString &text)
{
    checkItemIsFree(workspace, item);
    workspace.writeText(filePathOf(item), text);
    return item;
}

} // namespace

const TaskType &taskTypeOf(Item::Kind kind)
{
    return kind == Item::Job     ? TaskType::runJob()
           : kind == Item::Query ? TaskType::sql()
                                 : TaskType::notebook();
}

Item::Kind kindRunBy(const TaskType &type)
{
    if (&type == &TaskType::runJob())
        return Item::Job;
    return !type.hasCode() ? Item::None : type.has(TaskType::RunsSql) ? Item::Query : Item::Notebook;
}

Item itemRunBy(const Workspace &workspace, const Task &task)
{
    const Item::Kind kind = kindRunBy(*task.type);
    if (task.path.isEmpty() || kind == Item::None)
        return {};
    return {kind, kind == Item::Job ? task.path : workspace.codeFileOf(task.path)};
}

QString suggestItemName(const Workspace &workspace, Item::Kind kind)
{
    const QStringList taken = itemNamesInUse(workspace, kind);
    if (kind != Item::Job)
        return uniqueName(kind == Item::Query ? "new_query" : "new_notebook", taken);
    QString title = Tr::tr("New job");
    for (int number = 2; taken.contains(keyFrom(title)); ++number)
        title = Tr::tr("New job %1").arg(number);
    return title;
}

Item createItem(Workspace &workspace, Item::Kind kind, const QString &name)
{
    const Item item = itemNamed(kind, name);
    const QString text = kind == Item::Job        ? jobToJson({.name = name})
                         : kind == Item::Notebook ? Notebook::blank(item.id).toText()
                                                  : QString();
    return writeNewItem(workspace, item, text);
}

Item copyItem(Workspace &workspace, const Item &original, const QString &text)
{
    const QStringList taken = itemNamesInUse(workspace, original.kind);
    if (original.kind != Item::Job) {
        const QString stem =
            taskTypeOf(original.kind).nameOf(original.id).remove(QRegularExpression(R"(\.(ipynb|sql)$)"));
        return writeNewItem(workspace, itemNamed(original.kind, uniqueName(stem + "_copy", taken), original),
                            text);
    }
    Job job = jobFromJson(text);
    job.name = Tr::tr("%1 (copy)").arg(job.name.isEmpty() ? original.id : job.name);
    return writeNewItem(workspace, {Item::Job, uniqueName(original.id + "_copy", taken)}, jobToJson(job));
}

void moveItemToTrash(const Workspace &workspace, const Item &item)
{
    QFile file(workspace.absolutePath(filePathOf(item)));
    // Without the folder that holds the trash, Qt makes one in the working directory.
    QDir().mkpath(QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation));
    if (file.exists() && !file.moveToTrash())
        throw Error(Tr::tr("%1 cannot be moved to the trash, so it was kept: %2.")
                        .arg(filePathOf(item), file.errorString()));
}

Renaming::Renaming(Workspace &workspace, Item item, QString name)
    : m_workspace(workspace)
    , m_item(std::move(item))
    , m_name(std::move(name))
    , m_renamed(itemNamed(m_item.kind, m_name, m_item))
{
    if (m_renamed != m_item)
        checkItemIsFree(workspace, m_renamed);
    if (m_item.kind == Item::Job && workspace.engine().isBusy())
        throw Error(Tr::tr("A job can be renamed when no run is going on."));
}

void Renaming::moveFile() const
{
    const QString target = m_workspace.absolutePath(filePathOf(m_renamed));
    QFile file(m_workspace.absolutePath(filePathOf(m_item)));
    QDir().mkpath(QFileInfo(target).path());
    if (!file.rename(target))
        throw Error(Tr::tr("%1 cannot be renamed: %2.").arg(filePathOf(m_item), file.errorString()));
}

void Renaming::applyTo(const QString &jobKey, Job &job) const
{
    if (m_renamed == Item{Item::Job, jobKey})
        job.name = m_name;
    for (Task &task : job.tasks) {
        if (m_renamed != m_item && itemRunBy(m_workspace, task) == m_item)
            task.path = m_renamed.id;
    }
}

void Renaming::moveRuns() const
{
    if (m_item.kind != Item::Job || m_renamed == m_item)
        return;
    m_workspace.history().renameJob(m_item.id, m_renamed.id);
    emit m_workspace.events().runsMoved(m_renamed.id);
}

} // namespace rowcall
