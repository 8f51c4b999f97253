#include "views/grid/save_as_table_dialog.h"

#include "model/table/import/importer.h"
#include "views/support/dialog.h"
#include "views/support/error_text.h"

namespace rowcall {

void askToSaveAsTable(QWidget *parent, Project &project, const QString &title, const QString &suggestion,
                      const std::function<RowSet()> &rows)
{
    auto *dialog = new Dialog(parent, title);
    auto *name = new QLineEdit(suggestion);
    name->selectAll();
    dialog->addField(Tr::tr("Name"), name);
    QComboBox *warehouse = makeWritableWarehouseBox(project);
    dialog->addField(Tr::tr("Warehouse"), warehouse);
    warehouse->parentWidget()->setVisible(warehouse->count() > 1);

    QPushButton *save = makeButton(Tr::tr("Save"), {}, ButtonLook::Primary);
    dialog->addButton(save);
    // It lives as long as the button's connection, so closing the dialog stops the work.
    const auto request = std::make_shared<Request>();
    QObject::connect(save, &QPushButton::clicked, dialog, [=, &project] {
        save->setEnabled(false);
        request->start(
            [workspace = project.sharedWorkspace(), id = warehouse->currentText(),
             table = name->text().trimmed(), rows](const std::stop_token &stop) {
                return saveAsTable(rows(), table, workspace->warehouse(id), stop);
            },
            [dialog, &project](const TableName &table) {
                dialog->accept();
                project.notices().inform(Tr::tr("Saved the results as %1").arg(table.brief()));
            },
            [dialog, save](const Error &error) {
                save->setEnabled(true);
                dialog->showError(windowText(error));
            });
    });
    dialog->open();
}

QComboBox *makeWritableWarehouseBox(Project &project)
{
    auto *box = new QComboBox;
    for (const QString &id : project.catalogs().warehouseIds()) {
        if (project.catalogs().dialectOf(id) != Dialect::Spark)
            box->addItem(id);
    }
    return box;
}

} // namespace rowcall
