#include "views/editor/query_page.h"

#include "model/data/stopwatch.h"
#include "model/data/wording.h"
#include "model/run/sql_executor.h"
#include "model/sql/error_place.h"
#include "model/warehouse/completion.h"
#include "views/documents/document_banner.h"
#include "views/editor/find_bar.h"
#include "views/grid/export_action.h"
#include "views/grid/grid_view.h"

#include <QHeaderView>

namespace rowcall {
namespace {

constexpr qsizetype rowsPerPage = 10'000;

} // namespace

/// The page's session. A stopped request may still hold it when the next one comes.
struct QueryPage::Console
{
    std::mutex mutex;
    const Warehouse *warehouse = nullptr;
    std::unique_ptr<Session> session;
};

struct QueryPage::Answer
{
    SqlResult result;
    qint64 microseconds = 0;
    bool isInTransaction = false;
};

QueryPage::QueryPage(Project &project, CodeDocument &document, Commands &commands)
    : m_project(project)
    , m_document(document)
    , m_editor(new CodeEditor(tr("SQL"), Language::Sql))
    , m_warehouse(new WarehousePicker(project, document.item()))
    , m_parameters(new ParameterBar)
    , m_rows(new RowsModel(this))
    , m_summary(new Label({}, Tone::Muted))
    , m_error(new Banner)
    , m_console(std::make_shared<Console>())
{
    setFocusProxy(m_editor);
    m_editor->offerCommands(commands);
    m_editor->setCompletions([this](const QString &before, const QString &all) {
        return sqlCompletions(m_warehouse->catalog(), before, all);
    });
    m_runActions = {commands.offer(Cmd::Run, this, [this] { run(); }),
                    commands.offer(Cmd::RunSelection, this, [this] { run(); })};
    m_runActions.first()->setToolTip(tr("Run all, or the selection (Ctrl+Enter)"));
    m_cancel = commands.offer(Cmd::Cancel, this, [this] { m_request.interrupt(); });

    Bar *title = makeTitleBar(document);
    title->add({nullptr, m_warehouse, makeButton(offerSave(commands, document)),
                makeButtonWhileEnabled(m_cancel, tr("Cancel")),
                makeButton(m_runActions.first(), ButtonLook::Primary, tr("Run"))});
    auto *find = new FindBar(this, commands, [this] { return QList{m_editor}; });
    QVBoxLayout *editing = column({m_editor, m_parameters});
    editing->setContentsMargins(0, theme::small, 0, 0);
    setLayout(column({title, makeDocumentBanner(document), find,
                      makeSplitter("query", Qt::Vertical, {holding(editing), buildResultPane(commands)},
                                   {4000, 4000}, -1)}));

    connect(m_editor, &QsciScintilla::textChanged, this, [this] { m_document.setText(m_editor->text()); });
    connect(&document, &Document::stateChanged, this, &QueryPage::showDocument);
    connect(m_parameters, &ParameterBar::returnPressed, this, &QueryPage::run);
    connect(m_rows, &RowsModel::fetched, this, &QueryPage::showSummary);
    connect(m_rows, &GridModel::failed, this,
            [this](const QString &message) { m_error->showMessage(message); });
    showDocument();
    setRunning(false);
}

QWidget *QueryPage::buildResultPane(Commands &commands)
{
    m_rows->showTypes();
    auto *grid = new GridView(tr("Result"), m_rows, commands);
    grid->verticalHeader()->show();
    QAction *exportAction =
        offerExport(commands, this, m_project, *m_rows, [this] { return m_document.title(); });
    grid->addContextActions({exportAction});
    exportAction->setEnabled(false);
    connect(m_rows, &QAbstractItemModel::modelReset, this,
            [=, this] { exportAction->setEnabled(m_rows->columnCount() > 0); });

    m_noRows = new EmptyState("table", tr("No result yet"),
                              tr("Ctrl+Enter runs the query, or the part of it that is selected."),
                              {makeButton(m_runActions.last(), ButtonLook::Normal, tr("Run query"))});
    m_results = new QStackedWidget;
    m_results->addWidget(m_noRows);
    m_results->addWidget(grid);
    auto *bar = new Bar;
    bar->add(
        {new Label(tr("Result"), Tone::Text, QFont::DemiBold), m_summary, nullptr, makeButton(exportAction)});
    return holding(column({bar, m_error, m_results}));
}

void QueryPage::showDocument()
{
    const bool wasUnreadable = m_editor->isReadOnly();
    {
        // The editor reports a new text in two steps, the first of which is an empty one.
        const QSignalBlocker quiet(m_editor);
        m_editor->setReadOnly(false);
        m_editor->setContent(m_document.text());
    }
    m_editor->setReadOnly(!m_document.loadError().isEmpty());
    if (m_editor->isReadOnly() || wasUnreadable)
        m_error->showMessage(m_document.loadError());
    Parameters markers;
    for (const QString &name : markersIn(m_document.text(), m_project.dialectOf(m_warehouse->warehouse())))
        markers.append({name, {}});
    m_parameters->setParameters(markers);
}

void QueryPage::goToLine(int line, int)
{
    m_editor->goToLine(line);
}

void QueryPage::run()
{
    if (m_request.isRunning())
        return;
    const QString whole = m_editor->text();
    const bool runsAll = m_editor->selection().trimmed().isEmpty();
    const QString sql = runsAll ? whole : m_editor->selection();
    const qsizetype offset = runsAll ? 0 : m_editor->selectionStart();
    m_rows->setRows({});
    m_editor->clearError();
    m_error->showMessage({});
    setRunning(true);
    m_request.start(
        [&workspace = m_project.workspace(), console = m_console, sql, id = m_warehouse->warehouse(),
         bindings = m_parameters->values()](const std::stop_token &stop) {
            const std::lock_guard lock(console->mutex);
            workspace.servers().secrets().allowAsking();
            Warehouse &warehouse = workspace.warehouse(id);
            if (std::exchange(console->warehouse, &warehouse) != &warehouse)
                console->session = warehouse.openSession();
            const Script script(sql, warehouse.dialect());
            checkMarkers(script, bindings);
            const Stopwatch clock;
            const SqlResult result = console->session->execute(script, bindings, rowsPerPage, stop);
            return Answer{result, clock.elapsedMicroseconds(), console->session->isInTransaction()};
        },
        [this](const Answer &answer) { showAnswer(answer); },
        [=, this](const Error &error) {
            setRunning(false);
            m_project.refreshData();
            m_results->setCurrentIndex(1);
            m_summary->setText(m_request.wasInterrupted() ? tr("Canceled") : tr("Failed"));
            if (m_request.wasInterrupted())
                return;
            const Error placed(error.message(), error.position() < 0 ? -1 : error.position() + offset);
            m_error->showMessage(describeAt(placed, {}, whole));
            if (placed.position() >= 0 && m_editor->text() == whole)
                m_editor->markError(placed.position());
            if (error.position() >= 0 && sql.mid(error.position(), 1) == ':')
                m_parameters->focusBlankField();
        });
}

void QueryPage::showAnswer(const Answer &answer)
{
    setRunning(false);
    m_project.refreshData();
    const auto more = [console = m_console](qsizetype, const std::stop_token &stop) {
        const std::lock_guard lock(console->mutex);
        return stop.stop_requested() ? RowSet() : console->session->fetchMore(rowsPerPage, stop).rows;
    };
    m_rows->setRows(answer.result.rows,
                    answer.result.hasMore ? RowsModel::MoreRows(more) : RowsModel::MoreRows());
    m_timing = durationText(answer.microseconds);
    const bool hasTable = !answer.result.rows.columns().isEmpty();
    m_results->setCurrentIndex(hasTable ? 1 : 0);
    m_noRows->setText(tr("Done"), answer.result.changedRows ? describeChanges(answer.result) + '.'
                                                            : tr("The statement returns no rows."));
    if (answer.isInTransaction)
        m_error->showMessage(tr("A transaction is open. Run COMMIT to keep its changes, or ROLLBACK."),
                             Tone::WarningFill);
    showSummary();
}

void QueryPage::showSummary()
{
    const QString rows = m_rows->hasMore()
                             ? tr("first %1 rows, scroll for more").arg(grouped(m_rows->rowCount()))
                             : rowCountText(m_rows->rowCount());
    m_summary->setText(m_rows->columnCount() == 0 ? m_timing : rows + " · " + m_timing);
}

void QueryPage::setRunning(bool isRunning)
{
    if (isRunning)
        m_summary->setText(tr("Running…"));
    m_cancel->setEnabled(isRunning);
    for (QAction *action : std::as_const(m_runActions))
        action->setEnabled(!isRunning);
}

} // namespace rowcall
