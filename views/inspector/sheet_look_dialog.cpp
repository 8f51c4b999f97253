#include "views/inspector/sheet_look_dialog.h"

#include "model/data/error.h"
#include "model/table/export/export_sheet.h"
#include "views/support/dialog.h"

#include <QCheckBox>
#include <QComboBox>
#include <QGridLayout>

namespace rowcall {

namespace {

class SheetLookDialog final : public Dialog
{
public:
    SheetLookDialog(QWidget *parent, SheetSettings sheet, const Fields &columns,
                    const std::function<void(const SheetSettings &)> &accept)
        : Dialog(parent, Tr::tr("Formats and totals"))
        , m_sheet(std::move(sheet))
        , m_grid(new QGridLayout)
    {
        m_grid->setContentsMargins(0, 0, 0, 0);
        m_grid->setHorizontalSpacing(theme::medium);
        m_grid->setVerticalSpacing(theme::small);
        m_grid->setColumnStretch(0, 1);
        for (const Field &field : columns) {
            if (field.type.isNumber() || field.type.isDateOrTimestamp())
                addColumn(field);
        }
        // Those that the rows lack are listed too, so that they can be taken out.
        for (const QString &name : m_sheet.formats.keys() + m_sheet.totals)
            addColumn({name, Type()});
        if (columns.isEmpty())
            addNameField();
        else if (m_listed.isEmpty())
            addText(Tr::tr("%1 has no numbers or dates.").arg(m_sheet.source));
        QScrollArea *list = scrolling(holding(column({holding(m_grid), nullptr})));
        list->setMinimumHeight(40
                               * int(std::clamp<qsizetype>(m_listed.size(), columns.isEmpty() ? 4 : 1, 9)));
        addWidget(list, 1);
        addButton(Tr::tr("Apply"), [this, accept] { accept(m_sheet); });
    }

private:
    void addNameField()
    {
        addText(Tr::tr("The columns of %1 are known only when the job runs, so type their names.")
                    .arg(m_sheet.source));
        auto *name = new QLineEdit;
        QPushButton *add = makeButton(Tr::tr("Add"));
        QHBoxLayout *line = row({labelled(Tr::tr("Column"), name)});
        line->addWidget(add, 0, Qt::AlignBottom);
        addWidget(holding(line));
        connect(add, &QPushButton::clicked, this, [this, name] {
            if (!name->text().trimmed().isEmpty())
                addColumn({name->text().trimmed(), Type()});
            name->clear();
        });
    }

    /// A column of the type Null may be of any.
    void addColumn(const Field &field)
    {
        const QString &name = field.name;
        if (m_listed.contains(name))
            return;
        const int line = int(m_listed.size());
        m_listed << name;
        const bool isUnknown = field.type.kind() == Kind::Null;

        auto *format = new QComboBox;
        format->setAccessibleName(Tr::tr("Format of %1").arg(name));
        format->addItem(Tr::tr("As it is"), QString());
        for (const ColumnFormat &choice : ColumnFormat::all()) {
            if (isUnknown || choice.isForDates != field.type.isNumber())
                format->addItem(choice.label, choice.word);
        }
        format->setCurrentIndex(std::max(format->findData(m_sheet.formats.value(name)), 0));
        connect(format, &QComboBox::activated, this, [this, format, name] {
            m_sheet.formats.remove(name);
            if (format->currentIndex() > 0)
                m_sheet.formats.insert(name, format->currentData().toString());
        });

        auto *total = new QCheckBox(Tr::tr("Total"));
        total->setAccessibleName(Tr::tr("Total of %1").arg(name));
        total->setChecked(m_sheet.totals.contains(name));
        total->setEnabled(isUnknown || field.type.isNumber() || total->isChecked());
        connect(total, &QCheckBox::toggled, this, [this, name](bool isOn) {
            m_sheet.totals.removeAll(name);
            if (isOn)
                m_sheet.totals << name;
        });
        m_grid->addWidget(new Label(name), line, 0);
        m_grid->addWidget(format, line, 1);
        m_grid->addWidget(total, line, 2);
    }

    SheetSettings m_sheet;
    QGridLayout *m_grid;
    QStringList m_listed;
};

} // namespace

void askForSheetLook(QWidget *parent, const SheetSettings &sheet, const Fields &columns,
                     const std::function<void(const SheetSettings &)> &accept)
{
    (new SheetLookDialog(parent, sheet, columns, accept))->open();
}

} // namespace rowcall
