#include "views/grid/table_panel.h"

#include "model/data/wording.h"
#include "model/workspace/open_table.h"
#include "views/code/code_viewer.h"
#include "views/documents/document_banner.h"
#include "views/grid/export_action.h"
#include "views/grid/import_dialog.h"
#include "views/support/dialog.h"
#include "views/support/dropped_path.h"

#include <QDropEvent>

namespace rowcall {
namespace {

constexpr int maxTitleWidth = 220;

} // namespace

TablePanel::TablePanel(Project &project, const TableName &name, QString role, Commands &commands)
    : m_project(project)
    , m_commands(commands)
    , m_document(project.documents().table(name))
    , m_role(std::move(role))
    , m_model(new TableModel(project, m_document, this))
    , m_grid(new TableGrid(m_model, commands))
    , m_toolBar(new Bar)
    , m_summary(new Label({}, Tone::Muted))
    , m_notice(new Banner)
{
    setAcceptDrops(name.isLocal());
    setFocusProxy(m_grid);
    offerUndo(commands, this, m_document.undoStack());
    QAction *import = commands.offer(
        Cmd::Import, this, [this] { askForImport(this, m_project, m_commands, m_document.name()); });
    import->setEnabled(project.catalogs().dialectOf(name.warehouse) != Dialect::Spark);
    m_grid->addContextActions(
        {offerExport(commands, this, project, *m_model, [name] { return name.table; })});
    auto *title = new Label(m_document.title(), Tone::Text, QFont::DemiBold);
    title->setMinimumWidth(std::min(title->sizeHint().width(), maxTitleWidth));
    m_toolBar->add({new IconLabel(theme::icon("table")), title, m_summary, nullptr,
                    makeButton(commands.offer(Cmd::Filter, this, [this] { openSearch(m_filterField); }),
                               ButtonLook::Icon),
                    makeButton(m_grid->addRowAction(), ButtonLook::Normal, tr("Row"))});
    if (name.isLocal())
        m_toolBar->add(
            {makeButton(m_grid->addColumnAction(), ButtonLook::Normal, tr("Column")), makeButton(import)});
    setLayout(column({m_toolBar, buildSearchBar(commands), m_notice, m_grid, makeDocumentBanner(m_document),
                      buildPendingBar(commands)}));

    connect(m_model, &TableModel::loaded, this, &TablePanel::refresh);
    connect(&m_document, &Document::stateChanged, this, &TablePanel::refresh);
    connect(m_model, &GridModel::failed, this, [this](const QString &message) {
        m_notice->showMessage(message, Tone::DangerFill, {{tr("Dismiss"), [this] { refresh(); }}});
    });
    refresh();
}

Bar *TablePanel::buildSearchBar(Commands &commands)
{
    auto *bar = new Bar;
    m_filterField = makeSearchField(tr("Filter rows"));
    m_findField = makeSearchField(tr("Find"));
    m_findResult = new Label({}, Tone::Muted);
    QPushButton *close = makeButton(tr("Close the search"), "x", ButtonLook::Icon);
    bar->add({m_filterField, m_findField,
              makeButton(commands.offer(Cmd::FindNext, bar, [this] { findNext(); })), m_findResult, nullptr,
              close});
    bar->hide();
    clickOnEscape(close, bar);
    commands.offer(Cmd::Find, this, [this] { openSearch(m_findField); });
    connect(m_filterField, &QLineEdit::textChanged, this, [this](const QString &text) {
        TableQuery query = m_model->query();
        query.filter = text;
        m_model->setQuery(query);
    });
    connect(m_findField, &QLineEdit::returnPressed, this, &TablePanel::findNext);
    connect(close, &QPushButton::clicked, this, [this, bar] {
        m_filterField->clear();
        m_grid->setFocus();
        bar->hide();
    });
    return bar;
}

void TablePanel::openSearch(QLineEdit *field)
{
    field->parentWidget()->show();
    field->selectAll();
    field->setFocus();
}

Bar *TablePanel::buildPendingBar(Commands &commands)
{
    m_pendingBar = new Bar(Tone::WarningFill, {});
    m_pendingText = new Label;
    m_pendingActions = {commands.offer(Cmd::ShowSql, this, [this] { showSql(); }),
                        commands.offer(Cmd::Discard, this, [this] { m_document.discard(); }),
                        commands.offer(Cmd::Save, this, [this] { m_document.save(); })};
    m_stopSaving = makeButton(tr("Stop saving"), {}, ButtonLook::Link);
    connect(m_stopSaving, &QPushButton::clicked, &m_document, &Document::stopSaving);
    m_pendingBar->add({m_pendingText, m_stopSaving, nullptr});
    for (QAction *action : std::as_const(m_pendingActions))
        m_pendingBar->add({makeButton(action)});
    // Save stays on, because the cell that is being typed in may hold the first change.
    m_pendingActions.removeLast();
    return m_pendingBar;
}

void TablePanel::findNext()
{
    if (m_findField->text().isEmpty())
        return;
    m_model->find(m_findField->text(), m_grid->currentIndex(), [this](const QModelIndex &match) {
        m_findResult->setText(match.isValid() ? tr("Row %1").arg(grouped(match.row() + 1)) : tr("Not found"));
        if (match.isValid())
            m_grid->setCurrentIndex(match);
    });
}

void TablePanel::showSql()
{
    inBackground(
        this,
        [workspace = m_project.sharedWorkspace(), name = m_document.name(), edits = m_document.edits()] {
            return describeSave(openTable(*workspace, name)->plan(edits, {}));
        },
        [this](const QString &sql) {
            auto *dialog = new Dialog(this, tr("The SQL that Save runs"));
            CodeEditor *viewer = makeViewer(tr("SQL"), Language::Sql, sql);
            viewer->setWrapMode(QsciScintilla::WrapWord);
            dialog->addWidget(viewer, 1);
            dialog->closeButton()->setText(tr("Close"));
            dialog->resize(720, 420);
            dialog->open();
        },
        [this](const Error &error) { emit m_model->failed(error.message()); });
}

void TablePanel::refresh()
{
    const bool isFiltered = !m_model->query().filter.isEmpty();
    // The filter does not hide rows that are still being entered.
    const qsizetype added = m_model->document().edits().added.size();
    QString rows = isFiltered ? Tr::tr("%Ln row(s) match", nullptr, m_model->dataRowCount() - added)
                              : rowCountText(m_model->dataRowCount());
    if (isFiltered && added > 0)
        rows += " · " + Tr::tr("%Ln new row(s)", nullptr, added);
    m_summary->setText(!m_model->isLoaded() ? m_role : m_role.isEmpty() ? rows : m_role + " · " + rows);
    if (!m_model->loadError().isEmpty())
        m_notice->showMessage(m_model->loadError());
    else if (m_model->hasMoreRows())
        m_notice->showMessage(
            Tr::tr("The grid shows the first %Ln row(s). Filter or sort to reach others. %1", nullptr,
                   m_model->dataRowCount() - added)
                .arg(m_model->readOnlyReason())
                .trimmed(),
            Tone::Sunken);
    else
        m_notice->showMessage(m_model->readOnlyReason(), Tone::Sunken);

    const qsizetype changes = m_document.edits().changeCount();
    m_pendingBar->setVisible(changes > 0 || (m_model->isSaving() && !m_pendingBar->isHidden()));
    m_stopSaving->setVisible(m_document.isSaving() && !m_document.name().isLocal());
    m_pendingText->setText(
        m_model->isSaving() ? tr("Saving…")
        : m_role.isEmpty()  ? Tr::tr("%Ln unsaved change(s).", nullptr, changes)
                            : Tr::tr("%Ln unsaved change(s). Run now saves them first.", nullptr, changes));
    for (QAction *action : std::as_const(m_pendingActions))
        action->setEnabled(changes > 0 && !m_model->isSaving());
}

void TablePanel::dragEnterEvent(QDragEnterEvent *event)
{
    event->setAccepted(!importableFileIn(*event->mimeData()).isEmpty());
}

void TablePanel::dropEvent(QDropEvent *event)
{
    event->accept();
    openImportDialog(this, m_project, m_commands, importableFileIn(*event->mimeData()), m_document.name());
}

} // namespace rowcall
