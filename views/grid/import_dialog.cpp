#include "views/grid/import_dialog.h"

#include "model/data/wording.h"
#include "model/table/import/importer.h"
#include "views/grid/grid_view.h"
#include "views/grid/rows_model.h"
#include "views/grid/type_box.h"
#include "views/support/choices.h"
#include "views/support/dialog.h"
#include "views/support/error_text.h"

#include <QHeaderView>
#include <QSettings>
#include <QSpinBox>
#include <QUrl>

namespace rowcall {
namespace {

constexpr qint64 previewedRows = 200;
constexpr int detected = -1;
constexpr auto importFolderKey = "folders/import";

struct Analysis
{
    ImportTarget target;
    std::shared_ptr<const ImportSource> source;
    RowSet rows;
    QString problem;
};

Analysis analyse(Warehouse &warehouse, const QString &path, const QString &table,
                 const ImportOptions &options, const std::stop_token &stop)
{
    Analysis analysis;
    try {
        analysis.target = ImportTarget::named(table, warehouse);
        analysis.source = openImport(path, options, analysis.target.columns, warehouse, stop);
        analysis.rows = RowSet(analysis.source->columns);
        if (analysis.source->problem)
            analysis.source->problem->raise();

        analysis.source->read(
            previewedRows, [&analysis](const RowSet &page) { analysis.rows.append(page); }, stop);
    } catch (const Error &error) {
        analysis.problem = windowText(error);
    }
    return analysis;
}

QString suggestedTable(const Catalog &catalog, const QString &path)
{
    QStringList taken;
    for (const CatalogEntry &entry : catalog.entries)
        taken << entry.name.table;
    return quoteNameIfNeeded(uniqueName(keyFrom(QFileInfo(path).completeBaseName()), taken));
}

class ImportDialog final : public Dialog
{
public:
    ImportDialog(QWidget *parent, Project &project, Commands &commands, const QString &path,
                 const QString &table)
        : Dialog(parent, Tr::tr("Import %1").arg(QFileInfo(path).fileName()))
        , m_project(project)
        , m_path(path)
        , m_table(new QLineEdit(table))
        , m_mode(makeChoice({}))
        , m_key(new QComboBox)
        , m_sheet(makeChoice({}))
        , m_encoding(makeChoice({{Tr::tr("UTF-8, or as marked"), ""},
                                 {"Windows-1252", "windows-1252"},
                                 {"Windows-1250", "windows-1250"},
                                 {"Windows-1251", "windows-1251"},
                                 {"UTF-16", "UTF-16LE"},
                                 {"Mac Roman", "macintosh"},
                                 {"Shift JIS", "Shift_JIS"},
                                 {"GB 18030", "GB18030"}}))
        , m_separator(makeChoice({{Tr::tr("Detect"), ""},
                                  {Tr::tr("Comma"), ","},
                                  {Tr::tr("Semicolon"), ";"},
                                  {Tr::tr("Tab"), "\t"},
                                  {Tr::tr("Bar"), "|"}}))
        , m_headerRow(new QSpinBox)
        , m_decimal(makeChoice(
              {{Tr::tr("Detect"), ""}, {Tr::tr("Point: 1,250.5"), "."}, {Tr::tr("Comma: 1.250,5"), ","}}))
        , m_dates(
              makeChoice({{Tr::tr("Detect"), ""}, {Tr::tr("Day first"), ""}, {Tr::tr("Month first"), ""}}))
        , m_column(new QComboBox)
        , m_type(new TypeBox)
        , m_rows(new RowsModel(this))
        , m_summary(new Label({}, Tone::Muted))
        , m_import(makeButton(Tr::tr("Import"), {}, ButtonLook::Primary))
    {
        buildLayout(commands);
        connect(m_table, &QLineEdit::textEdited, this, [this] { refresh(); });
        connect(m_headerRow, &QSpinBox::valueChanged, this, [this] {
            m_types.clear();
            refresh();
        });
        connect(m_column, &QComboBox::currentIndexChanged, this,
                [this](int column) { m_type->setType(m_rows->fields().value(column).type); });
        connect(m_type, &QComboBox::activated, this, [this] {
            m_types.insert(m_column->currentText(), m_type->type());
            refresh();
        });
        connect(m_import, &QPushButton::clicked, this, [this] { import(); });
        refresh();
    }

private:
    QComboBox *makeChoice(const Choices &choices)
    {
        auto *box = new QComboBox;
        box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
        for (const auto &[label, value] : choices)
            box->addItem(label, value);
        connect(box, &QComboBox::activated, this, [this, box] {
            // Another sheet or separator has other columns.
            if (box == m_sheet || box == m_separator)
                m_types.clear();
            refresh();
        });
        return box;
    }

    void buildLayout(Commands &commands)
    {
        m_headerRow->setRange(detected, 10'000);
        m_headerRow->setValue(detected);
        m_headerRow->setSpecialValueText(Tr::tr("Detect"));
        m_headerRow->setToolTip(Tr::tr("The line that has the column names, or 0 if none has"));
        m_rows->showTypes();
        auto *grid = new GridView(Tr::tr("Preview"), m_rows, commands);
        grid->setFrameShape(QFrame::StyledPanel);
        connect(grid->horizontalHeader(), &QHeaderView::sectionClicked, m_column,
                &QComboBox::setCurrentIndex);

        addWidget(holding(row({labelled(Tr::tr("Table"), m_table), labelled(Tr::tr("Action"), m_mode),
                               labelled(Tr::tr("Key column"), m_key)})));
        addWidget(holding(
            row({labelled(Tr::tr("Sheet"), m_sheet), labelled(Tr::tr("Encoding"), m_encoding),
                 labelled(Tr::tr("Separator"), m_separator), labelled(Tr::tr("Header row"), m_headerRow),
                 labelled(Tr::tr("Decimal mark"), m_decimal), labelled(Tr::tr("Dates"), m_dates)})));
        addWidget(grid, 1);
        m_column->setAccessibleName(Tr::tr("Column"));
        m_column->setMinimumWidth(150);
        m_typeChooser = holding(row({new Label(Tr::tr("Store the column"), Tone::Muted), m_column,
                                     new Label(Tr::tr("as"), Tone::Muted), m_type}));
        addWidget(holding(row({m_summary, nullptr, m_typeChooser})));
        m_asNew = makeButton(Tr::tr("Import as a new table instead"), {}, ButtonLook::Link);
        m_asNew->hide();
        connect(m_asNew, &QPushButton::clicked, this, [this] {
            m_table->setText(suggestedTable(m_project.catalogs().catalog(), m_path));
            refresh();
        });
        addWidget(m_asNew);
        addButton(m_import);
        resize(QSize(900, 620).boundedTo(parentWidget()->size()));

        const QString suffix = QFileInfo(m_path).suffix().toLower();
        const bool isTyped = suffix == "parquet" || suffix.contains("json");
        m_sheet->parentWidget()->parentWidget()->setVisible(!isTyped);
        m_sheet->parentWidget()->setVisible(suffix == "xlsx");
        m_encoding->parentWidget()->setVisible(suffix != "xlsx");
        m_separator->parentWidget()->setVisible(suffix != "xlsx");
        m_key->parentWidget()->hide();
    }

    ImportOptions options() const
    {
        const auto markOf = [](const QComboBox *box) {
            return box->currentData().toByteArray().leftJustified(1, '\0').front();
        };
        return {m_sheet->currentText(),
                m_encoding->currentData().toString(),
                markOf(m_separator),
                m_headerRow->value() == detected ? std::nullopt : std::optional(m_headerRow->value()),
                markOf(m_decimal),
                DateOrder(m_dates->currentIndex()),
                m_types};
    }

    void refresh()
    {
        m_import->setEnabled(false);
        m_summary->setText(Tr::tr("Reading the file…"));
        m_request.start(
            [workspace = m_project.sharedWorkspace(), path = m_path, table = m_table->text(),
             options = options()](const std::stop_token &stop) {
                return analyse(workspace->warehouse(localWarehouseId), path, table, options, stop);
            },
            [this](const Analysis &analysis) { present(analysis); },
            [this](const Error &error) { showError(error.message()); });
    }

    static void setItems(QComboBox *box, const QStringList &items, const QString &current)
    {
        box->clear();
        box->addItems(items);
        box->setCurrentIndex(std::max(0, int(items.indexOf(current))));
    }

    void present(const Analysis &analysis)
    {
        m_analysis = analysis;
        const bool exists = !analysis.target.columns.isEmpty();
        setItems(m_mode,
                 exists ? QStringList{Tr::tr("Append to its rows"), Tr::tr("Replace its rows"),
                                      Tr::tr("Update by key")}
                        : QStringList{Tr::tr("Create a new table")},
                 m_mode->currentText());
        m_rows->setRows(analysis.rows);
        setItems(m_key, namesOf(analysis.rows.columns()), m_key->currentText());
        setItems(m_column, namesOf(analysis.rows.columns()), m_column->currentText());
        m_key->parentWidget()->setVisible(ImportMode(m_mode->currentIndex()) == ImportMode::Update);
        m_asNew->setVisible(exists);
        m_typeChooser->setVisible(!exists && m_column->count() > 0);
        if (analysis.source)
            setItems(m_sheet, analysis.source->sheets, analysis.source->settled.sheet);

        showError(analysis.problem);
        m_import->setEnabled(analysis.problem.isEmpty());
        m_summary->clear();
        if (!analysis.problem.isEmpty())
            return;
        QStringList facts{rowCountText(analysis.source->rowCount)};
        if (analysis.source->rowCount > previewedRows)
            facts << Tr::tr("the first %1 are shown").arg(previewedRows);
        if (analysis.source->settled.headerRow > 1)
            facts << Tr::tr("header on line %1").arg(*analysis.source->settled.headerRow);
        m_summary->setText(facts.join(" · "));
    }

    void import()
    {
        ImportTarget target = m_analysis.target;
        target.mode = ImportMode(m_mode->currentIndex());
        target.keys = {m_key->currentText()};
        if (m_project.documents().isModified(TableDocument::itemFor(target.table))) {
            showError(Tr::tr("%1 has unsaved edits. Save or discard them first.").arg(target.table.brief()));
            return;
        }
        setEditable(false);
        m_summary->setText(Tr::tr("Importing…"));
        m_request.start(
            [workspace = m_project.sharedWorkspace(), source = m_analysis.source,
             target](const std::stop_token &stop) {
                importRows(*source, target, workspace->warehouse(localWarehouseId), stop);
            },
            [this, target] {
                accept();
                m_project.notices().inform(
                    Tr::tr("Imported %1 into %2.")
                        .arg(rowCountText(m_analysis.source->rowCount), target.table.brief()));
                m_project.navigator().show(TableDocument::itemFor(target.table));
            },
            [this](const Error &error) {
                setEditable(true);
                m_summary->clear();
                showError(Tr::tr("Nothing was imported. %1").arg(error.message()));
            });
    }

    void setEditable(bool isEditable)
    {
        for (QWidget *child : findChildren<QWidget *>(Qt::FindDirectChildrenOnly))
            child->setEnabled(isEditable || child == closeButton());
    }

    Project &m_project;
    QString m_path;
    QLineEdit *m_table;
    QComboBox *m_mode;
    QComboBox *m_key;
    QComboBox *m_sheet;
    QComboBox *m_encoding;
    QComboBox *m_separator;
    QSpinBox *m_headerRow;
    QComboBox *m_decimal;
    QComboBox *m_dates;
    QComboBox *m_column;
    TypeBox *m_type;
    QWidget *m_typeChooser = nullptr;
    QPushButton *m_asNew = nullptr;
    RowsModel *m_rows;
    Label *m_summary;
    QPushButton *m_import;
    QHash<QString, Type> m_types;
    Analysis m_analysis;
    Request m_request;
};

} // namespace

void openImportDialog(QWidget *parent, Project &project, Commands &commands, const QString &path,
                      const TableName &table)
{
    (new ImportDialog(parent, project, commands, path,
                      table.table.isEmpty() ? suggestedTable(project.catalogs().catalog(), path)
                                            : table.readable()))
        ->open();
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

QString importableFileIn(const QMimeData &data)
{
    const QString path = data.urls().size() == 1 ? data.urls().first().toLocalFile() : QString();
    return importSuffixes().contains(QFileInfo(path).suffix().toLower()) ? path : QString();
}

} // namespace rowcall
