#include "views/grid/column_dialogs.h"

#include "model/table/local_text.h"
#include "model/warehouse/new_table.h"
#include "views/support/dialog.h"

namespace rowcall {
namespace {

/// Names such as these are nearly always flags, so the type is offered with them.
bool soundsLikeFlag(const QString &name)
{
    static const QRegularExpression flag("^(active|enabled|disabled|done|skip|(is|has)_.+)$",
                                         QRegularExpression::CaseInsensitiveOption);
    return flag.match(name).hasMatch();
}

} // namespace

TypeBox::TypeBox(const Type &current)
    : m_types(choosableTypes())
{

    addItems(namesOf(m_types));
    setAccessibleName(Tr::tr("Type"));
    setMaxVisibleItems(2 * count());
    setType(current);
}

void TypeBox::setType(const Type &type)
{
    if (type.kind() != Kind::Null && std::ranges::find(m_types, type, &Field::type) == m_types.end()) {
        m_types.append({type.sqlName().toLower(), type});
        addItem(m_types.last().name);
    }
    setCurrentIndex(int(std::ranges::find(m_types, type, &Field::type) - m_types.begin()));
}

void openColumnDialog(QWidget *parent, TableDocument &document, int column)
{
    const bool isNew = column < 0;
    const EditedColumn before = document.edits().columns.value(column, {.type = Type(Kind::Text)});
    auto *dialog = new Dialog(parent, isNew ? Tr::tr("Add column") : Tr::tr("Rename or retype column"));
    auto *name = new QLineEdit(before.name);
    auto *type = new TypeBox(before.type);
    auto *fill = new QLineEdit(dialog);
    name->selectAll();
    dialog->addField(Tr::tr("Name"), name);
    dialog->addField(Tr::tr("Type"), type);
    fill->setVisible(isNew);
    if (isNew) {
        fill->setPlaceholderText("NULL");
        dialog->addField(Tr::tr("Value for the existing rows"), fill);
        QObject::connect(type, &QComboBox::currentIndexChanged, fill, [=] {
            if (!fill->isModified())
                fill->setText(type->type().kind() == Kind::Boolean ? "true" : "");
        });
        const auto suggestion =
            QObject::connect(name, &QLineEdit::textEdited, type, [type](const QString &text) {
                type->setType(Type(soundsLikeFlag(text) ? Kind::Boolean : Kind::Text));
            });
        QObject::connect(type, &QComboBox::activated, name,
                         [suggestion] { QObject::disconnect(suggestion); });
    }
    dialog->addButton(isNew ? Tr::tr("Add") : Tr::tr("Apply"), [=, &document] {
        const QString wanted = name->text().trimmed();
        if (const QString objection = document.edits().nameObjection(wanted, column); !objection.isEmpty())
            throw Error(objection);
        const CellText value =
            fill->text().isEmpty() ? CellText() : fromLocalText(fill->text(), type->type(), QLocale());
        if (value)
            parseValue(*value, type->type());
        document.edit(dialog->windowTitle(), [&](TableEdits &edits) {
            if (isNew) {
                edits.addColumn(wanted, type->type(), value);
            } else {
                edits.columns[column].name = wanted;
                edits.columns[column].type = type->type();
            }
        });
    });
    dialog->open();
}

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
        const auto work = [&workspace = project.workspace(), text = name->text(), columns] {
            if (columns.isEmpty())
                throw Error(Tr::tr("A table needs at least one column."));
            Warehouse &warehouse = workspace.warehouse(localWarehouseId);
            TableName table = warehouse.catalog({}).resolve(parseName(text));
            createTable(*warehouse.openSession(), table, columns);
            return table;
        };
        inBackground(
            dialog, work,
            [dialog, &project](const TableName &table) {
                dialog->accept();
                project.refreshData();
                emit project.showRequested(TableDocument::itemFor(table));
            },
            [dialog](const Error &error) { dialog->showError(error.message()); });
    });
    dialog->open();
}

} // namespace rowcall
