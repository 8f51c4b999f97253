#include "views/warehouses/warehouse_list.h"

#include "model/job/task_settings.h"
#include "views/support/dialog.h"
#include "views/warehouses/warehouse_dialog.h"

namespace rowcall {
namespace {

QStringList jobsOn(Project &project, const QString &warehouse)
{
    QStringList titles;
    for (const QString &key : project.files().jobKeys()) {
        const auto runsThere = [&warehouse](const Task &task) {
            return task.type->has(TaskType::HasWarehouse)
                   && (task.warehouse == warehouse || codeWarehouseOf(task) == warehouse);
        };
        if (std::ranges::any_of(project.documents().job(key).job().tasks, runsThere))
            titles << project.documents().job(key).title();
    }
    return titles;
}

void askToRemoveWarehouse(QWidget *parent, Project &project, const ServerSettings &server)
{
    auto *dialog = new Dialog(parent, Tr::tr("Remove %1?").arg(server.id));
    dialog->addText(Tr::tr("Its settings and its secret are deleted. Nothing changes on the server."));
    if (const QStringList users = jobsOn(project, server.id); !users.isEmpty())
        dialog->addText(Tr::tr("These jobs cannot run without it: %1.").arg(users.join(", ")));
    mentionUnsavedTables(*dialog, project, server.id);
    const auto remove = [&project, server] {
        project.workspace().servers().remove(server.id);
        project.files().refresh();
        inBackground(
            &project,
            [workspace = project.sharedWorkspace(), server, stop = project.closing()] {
                workspace->servers().forgetUnusedSecret(server, stop);
            },
            [] {}, project.reporter());
    };
    dialog->addButton(Tr::tr("Remove"), remove, ButtonLook::Normal);
    dialog->open();
}

Bar *makeWarehouseRow(const QString &icon, const QString &id, const QString &description)
{
    auto *bar = new Bar(Tone::Surface, Qt::TopEdge);
    bar->row()->setContentsMargins(0, 0, 0, 0);
    auto *details = new Label(description, Tone::Muted);
    details->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    details->setToolTip(plainToolTip(description));
    bar->add({new IconLabel(theme::icon(icon)), new Label(id, Tone::Text, QFont::DemiBold)});
    bar->row()->addWidget(details, 1);
    return bar;
}

void listWarehouses(Dialog *dialog, QWidget *list, Project &project)
{
    // One of them may be the button that led here.
    for (QWidget *old : list->findChildren<QWidget *>(Qt::FindDirectChildrenOnly)) {
        old->hide();
        old->deleteLater();
    }
    auto *rows = static_cast<QVBoxLayout *>(list->layout());
    const auto add = [rows](QWidget *row) { rows->insertWidget(rows->count() - 1, row); };
    add(makeWarehouseRow("database", localWarehouseId, Tr::tr("DuckDB, in the workspace's data folder")));
    for (const ServerSettings &server : project.catalogs().servers().all()) {
        Bar *bar = makeWarehouseRow("server", server.id, server.summary());
        QPushButton *edit = makeButton(Tr::tr("Edit %1").arg(server.id), "pencil", ButtonLook::Icon);
        QPushButton *remove = makeButton(Tr::tr("Remove %1").arg(server.id), "trash-2", ButtonLook::Icon);
        QObject::connect(edit, &QPushButton::clicked, dialog,
                         [=, &project] { openWarehouseDialog(dialog, project, server); });
        QObject::connect(remove, &QPushButton::clicked, dialog,
                         [=, &project] { askToRemoveWarehouse(dialog, project, server); });
        bar->add({edit, remove});
        add(bar);
    }
}

} // namespace

void openWarehouseList(QWidget *parent, Project &project)
{
    auto *dialog = new Dialog(parent, Tr::tr("Warehouses"));
    dialog->addText(
        Tr::tr("Each task chooses where it runs: here, or on PostgreSQL, an ODBC database or Spark."));
    QWidget *list = holding(column({nullptr}));
    dialog->addWidget(scrolling(list), 1);
    QPushButton *add = makeButton(Tr::tr("Add warehouse…"), "plus", ButtonLook::Primary);
    dialog->addButton(add);
    dialog->closeButton()->setText(Tr::tr("Close"));
    QObject::connect(add, &QPushButton::clicked, dialog,
                     [dialog, &project] { openWarehouseDialog(dialog, project, {}); });
    QObject::connect(&project.files(), &WorkspaceFiles::changed, dialog,
                     [=, &project] { listWarehouses(dialog, list, project); });
    listWarehouses(dialog, list, project);
    dialog->resize(620, 360);
    dialog->open();
}

} // namespace rowcall
