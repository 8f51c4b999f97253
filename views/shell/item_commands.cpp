#include "views/shell/item_commands.h"

#include "model/starters/job_from_table.h"
#include "model/starters/templates.h"
#include "views/documents/file_operations.h"
#include "views/documents/item_wording.h"
#include "views/grid/import_dialog.h"
#include "views/grid/new_table_dialog.h"
#include "views/shell/copy_tables_dialog.h"
#include "views/shell/databricks_dialogs.h"
#include "views/shell/workbench.h"
#include "views/support/dialog.h"
#include "views/warehouses/warehouse_list.h"

#include <QMenu>

namespace rowcall {
namespace {

void reportingErrors(Project &project, const std::function<void()> &work)
{
    try {
        work();
    } catch (const Error &error) {
        project.notices().fail(error.message());
    }
}

void askToCreate(Workbench &workbench, Project &project, Item::Kind kind)
{
    askForName(&workbench, wordingOf(kind).create, Tr::tr("Create"),
               suggestItemName(project.workspace(), kind), [&workbench, &project, kind](const QString &name) {
                   workbench.open(files::create(project, kind, name));
               });
}

void askToRename(Workbench &workbench, Project &project)
{
    const Item item = workbench.current();
    askForName(&workbench, wordingOf(item.kind).rename, Tr::tr("Rename"),
               project.documents().document(item).title(), [&workbench, &project, item](const QString &name) {
                   workbench.open(files::rename(project, item, name));
               });
}

void askToTrash(Workbench &workbench, Project &project)
{
    const Item item = workbench.current();
    const QString title = project.documents().document(item).title();
    const auto trash = [&project, item, title] {
        files::moveToTrash(project, item);
        project.notices().inform(Tr::tr("%1 is in the trash.").arg(title));
    };
    const QStringList users = files::usersOf(project, item);
    if (users.isEmpty()) {
        reportingErrors(project, trash);
        return;
    }
    auto *dialog = new Dialog(&workbench, Tr::tr("%1 is in use").arg(title));
    dialog->addText(Tr::tr("These jobs cannot run without it: %1.").arg(users.join(", ")));
    dialog->addButton(Tr::tr("Move to trash"), trash, ButtonLook::Normal);
    dialog->open();
}

/// Runs `create`, which writes a job and gives its key, in the background, and opens the job.
void createJob(Workbench &workbench, Project &project, const std::function<QString(Workspace &)> &create)
{
    inBackground(
        &workbench, [workspace = project.sharedWorkspace(), create] { return create(*workspace); },
        [&workbench, &project](const QString &key) {
            project.files().refresh();
            workbench.open({Item::Job, key});
        },
        project.reporter());
}

void createJobFromCurrentTable(Workbench &workbench, Project &project)
{
    const TableName name = TableDocument::nameOf(workbench.current());
    project.documents().save({&project.documents().table(name)}, [&workbench, &project, name] {
        createJob(workbench, project,
                  [name](Workspace &workspace) { return createJobFromTable(workspace, name); });
    });
}

} // namespace

void offerItemCommands(Workbench &workbench, Project &project, Commands &commands)
{
    const auto offer = [&](Cmd command, const std::function<void()> &handler) {
        return commands.offer(command, &workbench, handler);
    };
    offer(Cmd::NewJob, [&] { askToCreate(workbench, project, Item::Job); });
    offer(Cmd::NewJobFromTables, [&] {
        const Item &item = workbench.current();
        askForTablesToCopy(&workbench, project,
                           item.kind == Item::Table ? TableDocument::nameOf(item) : TableName());
    });
    offer(Cmd::NewQuery, [&] { askToCreate(workbench, project, Item::Query); });
    offer(Cmd::NewNotebook, [&] { askToCreate(workbench, project, Item::Notebook); });
    offer(Cmd::NewTable, [&] { openNewTableDialog(&workbench, project); });
    offer(Cmd::Import, [&] { askForImport(&workbench, project, commands, {}); });
    offer(Cmd::Settings, [&] { workbench.open({Item::Settings}); });
    offer(Cmd::SaveAll, [&] { project.documents().save(project.documents().modified(), [] {}); });
    offer(Cmd::Warehouses, [&] { openWarehouseList(&workbench, project); });
    offer(Cmd::ImportJob, [&] { askForJobImport(&workbench, project); });
    QAction *exportJob =
        offer(Cmd::ExportJob, [&] { askForJobExport(&workbench, project, workbench.current().id); });
    offer(Cmd::Refresh, [&] {
        project.files().refresh();
        project.catalogs().reloadAll();
    });
    offer(Cmd::NewFromTemplate, [] {});
    QObject::connect(commands.action(Cmd::NewFromTemplate)->menu(), &QMenu::triggered, &workbench,
                     [&](const QAction *choice) {
                         createJob(workbench, project,
                                   [name = choice->data().toString()](Workspace &workspace) {
                                       return createFromTemplate(workspace, name);
                                   });
                     });

    QAction *fromTable = offer(Cmd::NewJobFromTable, [&] { createJobFromCurrentTable(workbench, project); });
    const QList<QAction *> forFiles{
        offer(Cmd::RenameItem, [&] { askToRename(workbench, project); }),
        offer(Cmd::DuplicateItem,
              [&] {
                  reportingErrors(project,
                                  [&] { workbench.open(files::duplicate(project, workbench.current())); });
              }),
        offer(Cmd::TrashItem, [&] { askToTrash(workbench, project); })};
    QObject::connect(&workbench, &Workbench::currentChanged, fromTable, [=, &workbench] {
        const Item::Kind kind = workbench.current().kind;
        fromTable->setEnabled(kind == Item::Table);
        exportJob->setEnabled(kind == Item::Job);
        for (QAction *action : forFiles)
            action->setEnabled(kind == Item::Job || kind == Item::Query || kind == Item::Notebook);
    });
}

} // namespace rowcall
