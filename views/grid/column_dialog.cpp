#include "views/grid/column_dialog.h"

#include "model/table/local_text.h"
#include "views/grid/type_box.h"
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
        dialog->addField(Tr::tr("Value for the existing rows, and for new ones"), fill);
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

} // namespace rowcall
