#include "views/grid/import_dialog.h"

#include "model/data/wording.h"
#include "views/grid/import_preview.h"
#include "views/grid/last_imports.h"
#include "views/grid/save_as_table_dialog.h"
#include "views/support/dialog.h"

#include <QSettings>

namespace rowcall {

namespace {

constexpr auto importFolderKey = "folders/import";

class ImportDialog final : public Dialog
{
public:
    ImportDialog(QWidget *parent, Project &project, Commands &commands, const QString &path,
                 const TableName &openTable)
        : Dialog(parent, Tr::tr("Import %1").arg(QFileInfo(path).fileName()))
        , m_project(project)
        , m_path(path)
        , m_warehouse(makeWritableWarehouseBox(project))
        , m_table(new QLineEdit)
        , m_mode(new QComboBox)
        , m_key(new QComboBox)
        , m_preview(new ImportPreview(project, commands, ImportPreview::Wide))
        , m_asNew(makeButton(Tr::tr("Import as a new table instead"), {}, ButtonLook::Link))
        , m_import(makeButton(Tr::tr("Import"), {}, ButtonLook::Primary))
    {
        buildLayout();
        chooseTarget(openTable);
        connect(m_warehouse, &QComboBox::activated, this, &ImportDialog::refresh);
        connect(m_table, &QLineEdit::textEdited, this, &ImportDialog::refresh);
        connect(m_mode, &QComboBox::activated, this, [this](int mode) {
            m_choice.mode = m_mode->count() > 1 ? ImportMode(mode) : m_choice.mode;
            showAction();
        });
        connect(m_key, &QComboBox::textActivated, this, [this](const QString &key) { m_choice.key = key; });
        connect(m_asNew, &QPushButton::clicked, this, &ImportDialog::chooseNewTable);
        connect(m_preview, &ImportPreview::optionsEdited, this, [this](const JsonObject &options) {
            m_choice.options = options;
            refresh();
        });
        connect(m_preview, &ImportPreview::readingStarted, this, [this] { m_import->setEnabled(false); });
        connect(m_preview, &ImportPreview::analysed, this, &ImportDialog::takeAnalysis);
        connect(m_import, &QPushButton::clicked, this, &ImportDialog::import);
        refresh();
    }

private:
    void buildLayout()
    {
        m_mode->setSizeAdjustPolicy(QComboBox::AdjustToContents);
        m_key->setSizeAdjustPolicy(QComboBox::AdjustToContents);
        addWidget(holding(row({labelled(Tr::tr("Warehouse"), m_warehouse), labelled(Tr::tr("Table"), m_table),
                               labelled(Tr::tr("Action"), m_mode), labelled(Tr::tr("Key column"), m_key)})));
        addWidget(m_asNew);
        addWidget(m_preview, 1);
        addButton(m_import);
        m_warehouse->parentWidget()->setVisible(m_warehouse->count() > 1);
        m_key->parentWidget()->hide();
        m_asNew->hide();
        m_table->setFocus();
        resize(QSize(900, 660).boundedTo(parentWidget()->size()));
    }

    /// The table that is open, else where the file went last time, else a new one.
    void chooseTarget(const TableName &openTable)
    {
        m_choice = lastImportOf(m_project.workspace().folder(), m_path).value_or(LastImport());
        m_isOpenTableAGuess =
            !openTable.table.isEmpty()
            && (m_choice.warehouse != openTable.warehouse || m_choice.table != nameOf(openTable));
        if (m_isOpenTableAGuess)
            m_choice = {
                .warehouse = openTable.warehouse, .table = nameOf(openTable), .options = m_choice.options};
        m_warehouse->setCurrentText(m_choice.warehouse);
        m_table->setText(m_choice.table.isEmpty() ? newTableName() : m_choice.table);
    }

    QString nameOf(const TableName &table) const
    {
        return table.readable(m_project.catalogs().catalog(table.warehouse).names);
    }

    QString newTableName() const
    {
        QStringList taken;
        for (const CatalogEntry &entry : m_project.catalogs().catalog(m_warehouse->currentText()).entries)
            taken << entry.name.table;
        return quoteNameIfNeeded(uniqueName(keyFrom(QFileInfo(m_path).completeBaseName()), taken));
    }

    void chooseNewTable()
    {
        m_table->setText(newTableName());
        refresh();
    }

    void refresh()
    {
        m_preview->present(
            {m_path, m_warehouse->currentText(), m_table->text().trimmed(), {}, m_choice.options});
    }

    void takeAnalysis()
    {
        const ImportAnalysis &analysis = m_preview->analysis();
        if (std::exchange(m_isOpenTableAGuess, false) && analysis.source
            && analysis.source->isForOtherTable) {
            chooseTarget({});
            refresh();
            return;
        }
        m_key->clear();
        m_key->addItems(namesOf(analysis.rows.columns()));
        m_key->setCurrentText(m_choice.key);
        showAction();
        m_import->setEnabled(!analysis.problem && !analysis.target.table.table.isEmpty());
    }

    bool isTableNew() const { return m_preview->analysis().target.columns.isEmpty(); }

    void showAction()
    {
        m_mode->clear();
        m_mode->addItems(isTableNew() ? QStringList{Tr::tr("Create a new table")}
                                      : QStringList{Tr::tr("Append to its rows"), Tr::tr("Replace its rows"),
                                                    Tr::tr("Update by key")});
        m_mode->setCurrentIndex(isTableNew() ? 0 : int(m_choice.mode));
        m_key->parentWidget()->setVisible(ImportMode(m_mode->currentIndex()) == ImportMode::Update);
        m_asNew->setVisible(!isTableNew());
    }

    void import()
    {
        ImportTarget target = m_preview->analysis().target;
        target.mode = ImportMode(m_mode->currentIndex());
        target.keys = {m_key->currentText()};
        if (m_project.documents().isModified(TableDocument::itemFor(target.table))) {
            showError(Tr::tr("%1 has unsaved edits. Save or discard them first.").arg(target.table.brief()));
            return;
        }
        showError({});
        setEditable(false);
        m_preview->setStatus(Tr::tr("Importing…"));
        m_request.start(
            [workspace = m_project.sharedWorkspace(), source = m_preview->analysis().source,
             target](const std::stop_token &stop) {
                importRows(*source, target, workspace->warehouse(target.table.warehouse), stop);
            },
            [this, target] { finish(target); },
            [this](const Error &error) {
                setEditable(true);
                m_preview->showProblem(
                    {Error(Tr::tr("Nothing was imported. %1").arg(error.message()), error.details()),
                     ImportProblem::of(error).choices});
            });
    }

    void finish(const ImportTarget &target)
    {
        rememberImport(m_project.workspace().folder(), m_path,
                       {target.table.warehouse, target.table.readable(target.names), target.mode,
                        target.keys.first(), m_choice.options, isTableNew()});
        accept();
        m_project.notices().inform(
            Tr::tr("Imported %Ln row(s) into %1.", nullptr, m_preview->analysis().source->rowCount)
                .arg(target.table.brief()));
        m_project.navigator().show(TableDocument::itemFor(target.table));
    }

    void setEditable(bool isEditable)
    {
        for (QWidget *child : findChildren<QWidget *>(Qt::FindDirectChildrenOnly))
            child->setEnabled(isEditable || child == closeButton());
    }

    Project &m_project;
    QString m_path;
    QComboBox *m_warehouse;
    QLineEdit *m_table;
    QComboBox *m_mode;
    QComboBox *m_key;
    ImportPreview *m_preview;
    QPushButton *m_asNew;
    QPushButton *m_import;
    LastImport m_choice;
    bool m_isOpenTableAGuess = false;
    Request m_request;
};

} // namespace

void openImportDialog(QWidget *parent, Project &project, Commands &commands, const QString &path,
                      const TableName &table)
{
    (new ImportDialog(parent, project, commands, path, table))->open();
}

void askForImport(QWidget *parent, Project &project, Commands &commands, const TableName &table)
{
    askForFile(parent, FileChoice::Open, Tr::tr("Import"),
               QSettings().value(importFolderKey, project.workspace().folder()).toString(),
               {Tr::tr("Tables (*.%1)").arg(importSuffixes().join(" *.")), Tr::tr("All files (*)")},
               [=, &project, &commands](const QString &path) {
                   QSettings().setValue(importFolderKey, QFileInfo(path).path());
                   // After the file dialog has closed, or that would take the focus back from the new one.
                   QTimer::singleShot(0, parent, [=, &project, &commands] {
                       openImportDialog(parent, project, commands, path, table);
                   });
               });
}

} // namespace rowcall
