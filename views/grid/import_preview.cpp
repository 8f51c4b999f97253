#include "views/grid/import_preview.h"

#include "model/data/wording.h"
#include "model/table/table_edits.h"
#include "model/warehouse/session_transaction.h"
#include "views/grid/grid_view.h"
#include "views/grid/import_fields.h"
#include "views/grid/rows_model.h"
#include "views/support/error_text.h"

#include <QHeaderView>

namespace rowcall {

namespace {

constexpr qint64 previewedRows = 200;
constexpr qsizetype shownNotices = 3;
constexpr int everydaySettings = 6;
constexpr int narrowGridHeight = 200;

ImportAnalysis analyse(Workspace &workspace, const ImportRequest &request, const std::stop_token &stop)
{
    ImportAnalysis analysis;
    try {
        const ImportOptions options = ImportOptions::fromJson(request.options);
        Warehouse &local = workspace.warehouse(localWarehouseId);
        Warehouse &warehouse = request.table.isEmpty() ? local : workspace.warehouse(request.warehouse);
        if (!request.table.isEmpty())
            analysis.target = ImportTarget::named(request.table, warehouse, stop);
        analysis.target.table.warehouse = request.warehouse;
        analysis.target.fileColumn = request.fileColumn;
        SessionTransaction reader(warehouse);
        analysis.source = openImportFor(analysis.target, reader, request.path, options, local, stop);
        analysis.rows = RowSet(analysis.source->columns);
        analysis.problem = analysis.source->problem;
        if (!analysis.problem)
            analysis.source->read(
                previewedRows, [&analysis](const RowSet &page) { analysis.rows.append(page); }, stop);
    } catch (const Error &error) {
        analysis.problem = ImportProblem::of(error);
    }
    if (analysis.problem && analysis.source && !stop.stop_requested())
        analysis.lines = analysis.source->linesAround(analysis.problem->place().line);
    return analysis;
}

} // namespace

ImportPreview::ImportPreview(Project &project, Commands &commands, Shape shape)
    : m_project(project)
    , m_shape(shape)
    , m_fields(shape == Wide ? new ImportFields(5, everydaySettings) : new ImportFields(2, 0))
    , m_messages(column({}, 0, theme::tiny))
    , m_rows(new RowsModel(this))
    , m_summary(new Label({}, Tone::Muted))
    , m_column(new QComboBox)
    , m_type(new QComboBox)
    , m_typeChooser(holding(row({new Label(tr("Column type"), Tone::Muted), m_column, m_type})))
{
    m_rows->showTypes();
    auto *grid = new GridView(tr("Preview"), m_rows, commands);
    grid->setFrameShape(QFrame::StyledPanel);
    m_column->setAccessibleName(tr("Column"));
    m_type->setAccessibleName(tr("Column type"));
    m_type->addItem(tr("Detect"), QString());
    for (const auto &[name, type] : choosableTypes())
        m_type->addItem(name, type.label());
    for (QComboBox *box : {m_column, m_type}) {
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        box->setMinimumContentsLength(shape == Wide ? 16 : 4);
    }
    QWidget *messages = holding(m_messages);
    if (shape == Wide) {
        QVBoxLayout *layout = column(
            {m_fields, messages, grid, holding(row({m_summary, nullptr, m_typeChooser}))}, 0, theme::small);
        layout->setStretchFactor(grid, 1);
        setLayout(layout);
    } else {
        grid->setFixedHeight(narrowGridHeight);
        m_summary->wrapped();
        setLayout(column({m_summary, messages, grid, m_typeChooser, m_fields}, 0, theme::small));
    }
    m_typeChooser->hide();

    connect(m_fields, &ImportFields::edited, this,
            [this](const QString &key, const QString &value) { edit({{}, key, value}); });
    connect(grid->horizontalHeader(), &QHeaderView::sectionClicked, this,
            [this](int section) { m_column->setCurrentText(m_rows->fields().value(section).name); });
    connect(m_column, &QComboBox::currentIndexChanged, this, &ImportPreview::showTypeOfColumn);
    connect(m_type, &QComboBox::activated, this, [this] {
        edit(ImportChoice::ofType({}, m_column->currentText(), m_type->currentData().toString()));
    });
}

void ImportPreview::present(const ImportRequest &request)
{
    if (std::exchange(m_shown, request) == request)
        return;
    m_fields->present(request.path, request.options);
    readAgain();
}

void ImportPreview::readAgain()
{
    if (m_shown.path.isEmpty())
        return;
    setStatus(tr("Reading the file…"));
    emit readingStarted();
    m_request.start([workspace = m_project.sharedWorkspace(), request = m_shown](
                        const std::stop_token &stop) { return analyse(*workspace, request, stop); },
                    [this](const ImportAnalysis &analysis) { showAnalysis(analysis); },
                    [this](const Error &error) { showAnalysis({.problem = ImportProblem::of(error)}); });
}

void ImportPreview::presentNothing(const QString &reason, const JsonObject &options)
{
    m_request.drop();
    m_shown = {.options = options};
    m_fields->present({}, options);
    showAnalysis({});
    setStatus(reason);
}

void ImportPreview::showProblem(const ImportProblem &problem)
{
    m_analysis.problem = problem;
    setStatus({});
    showMessages();
}

void ImportPreview::edit(const ImportChoice &choice)
{
    JsonObject options = m_shown.options;
    JsonObject types = options.object("types");
    JsonObject &changed = choice.column.isEmpty() ? options : types;
    const QString key = choice.column.isEmpty() ? choice.setting : choice.column;
    const auto setting = std::ranges::find(importSettings(), choice.setting, &ImportSetting::key);
    if (choice.value.isEmpty())
        changed.remove(key);
    else if (setting != importSettings().end() && setting->form == ImportSetting::Number)
        changed.set(key, Value::integer(choice.value.toInt()));
    else
        changed.setText(key, choice.value);
    const bool givesOtherColumns = QStringList{"sheet", "separator", "header_row"}.contains(choice.setting);
    options.setObject("types", givesOtherColumns ? JsonObject() : types);
    emit optionsEdited(options);
}

void ImportPreview::showAnalysis(const ImportAnalysis &analysis)
{
    m_analysis = analysis;
    m_rows->setRows(analysis.lines.rowCount() > 0 ? analysis.lines : analysis.rows);
    m_fields->setSheets(analysis.source ? analysis.source->sheets : QStringList());
    showMessages();

    const QString chosen = m_column->currentText();
    m_column->clear();
    for (const Field &column : analysis.rows.columns()) {
        if (indexOf(analysis.target.columns, column.name) < 0)
            m_column->addItem(column.name);
    }
    m_column->setCurrentText(chosen);
    m_typeChooser->setVisible(m_column->count() > 0);

    const qint64 count = analysis.source ? analysis.source->rowCount : 0;
    setStatus(analysis.lines.rowCount() > 0 ? tr("The lines as they stand in the file")
              : analysis.problem            ? QString()
              : count > previewedRows
                  ? Tr::tr("%Ln row(s), of which the first %1 are shown", nullptr, count).arg(previewedRows)
                  : rowCountText(count));
    emit analysed();
}

void ImportPreview::showMessages()
{
    while (const std::unique_ptr<QLayoutItem> item{m_messages->takeAt(0)}) {
        item->widget()->hide();
        item->widget()->deleteLater();
    }
    if (m_analysis.problem) {
        addMessage(windowText(*m_analysis.problem), m_analysis.problem->choices, Tone::DangerFill);
    } else if (m_analysis.source) {
        const QList<ImportNotice> &notices = m_analysis.source->notices;
        for (const ImportNotice &notice : notices.mid(0, shownNotices))
            addMessage(notice.text, notice.choices, Tone::WarningFill);
        QStringList others;
        for (const ImportNotice &notice : notices.mid(shownNotices))
            others << notice.text;
        if (!others.isEmpty())
            addMessage(abridged(others.join(' '), 400), {}, Tone::WarningFill);
    }
    m_messages->parentWidget()->setVisible(m_messages->count() > 0);
}

void ImportPreview::addMessage(const QString &text, const QList<ImportChoice> &choices, Tone fill)
{
    auto *message = new Panel(fill, {}, theme::tiny);
    const bool isOneRow = m_shape == Wide && choices.size() <= 1;
    QBoxLayout *layout =
        isOneRow ? static_cast<QBoxLayout *>(row({}, theme::small)) : column({}, theme::small, theme::tiny);
    layout->addWidget((new Label(text))->wrapped(), 1);
    QBoxLayout *buttons = m_shape == Wide ? static_cast<QBoxLayout *>(row({})) : column({}, 0, theme::tiny);
    layout->addLayout(buttons);
    for (const ImportChoice &choice : choices) {
        QPushButton *button = makeButton(plainMenuText(abridged(choice.label, 40)), {},
                                         isOneRow ? ButtonLook::Link : ButtonLook::Normal);
        connect(button, &QPushButton::clicked, this, [this, choice] { edit(choice); });
        buttons->addWidget(button, 0, Qt::AlignLeft);
    }
    if (!isOneRow)
        buttons->addStretch(1);
    message->setLayout(layout);
    m_messages->addWidget(message);
}

void ImportPreview::showTypeOfColumn()
{
    const Value types = m_shown.options.value("types");
    const Value *chosen = types.kind() == Kind::Struct ? types.field(m_column->currentText()) : nullptr;
    m_type->setCurrentIndex(chosen ? m_type->findData(toText(*chosen)) : 0);
}

} // namespace rowcall
