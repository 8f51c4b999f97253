#include "views/grid/new_table_dialog.h"

#include "model/warehouse/new_table.h"
#include "views/grid/type_box.h"
#include "views/support/dialog.h"
#include "views/support/error_text.h"

namespace rowcall {

void openNewTableDialog(QWidget *parent, Project &project)
{
    auto *dialog = new Dialog(parent, Tr::tr("New table"));
    auto *name = new QLineEdit;
    name->setPlaceholderText("config.customers");
    dialog->addField(Tr::tr("Name"), name);
    QWidget *list = holding(column({}, 0, theme::small));
    dialog->addField(Tr::tr("Columns"), list);
    const auto addRow = [list] {
        auto *columnName = new QLineEdit;
        columnName->setPlaceholderText(Tr::tr("Column name"));
        columnName->setAccessibleName(Tr::tr("Column %1").arg(list->layout()->count() + 1));
        list->layout()->addWidget(holding(row({columnName, new TypeBox})));
        return columnName;
    };
    for (int i = 0; i < 3; ++i)
        addRow();
    QPushButton *more = makeButton(Tr::tr("Another column"), {}, ButtonLook::Link);
    QObject::connect(more, &QPushButton::clicked, list, [addRow] { addRow()->setFocus(); });
    dialog->addWidget(more);

    QPushButton *create = makeButton(Tr::tr("Create"), {}, ButtonLook::Primary);
    dialog->addButton(create);
    QObject::connect(create, &QPushButton::clicked, dialog, [=, &project] {
        Fields columns;
        for (const TypeBox *type : list->findChildren<TypeBox *>()) {
            if (const QString columnName = type->parent()->findChild<QLineEdit *>()->text().trimmed();
                !columnName.isEmpty())
                columns.append({columnName, type->type()});
        }
        const auto work = [workspace = project.sharedWorkspace(), text = name->text(), columns] {
            if (columns.isEmpty())
                throw Error(Tr::tr("A table needs at least one column."));
            Warehouse &warehouse = workspace->warehouse(localWarehouseId);
            TableName table = warehouse.catalog({}).resolve(parseName(text));
            createTable(*warehouse.openSession(), table, columns);
            return table;
        };
        inBackground(
            dialog, work,
            [dialog, &project](const TableName &table) {
                dialog->accept();
                project.navigator().show(TableDocument::itemFor(table));
            },
            [dialog](const Error &error) { dialog->showError(windowText(error)); });
    });
    dialog->open();
}

} // namespace rowcall
