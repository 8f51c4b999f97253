#include "views/editor/notebook_page.h"

#include "model/data/stopwatch.h"
#include "model/data/wording.h"
#include "model/notebook/notebook_runner.h"
#include "model/notebook/widgets.h"
#include "model/run/notebook_executor.h"
#include "model/warehouse/completion.h"
#include "views/code/find_bar.h"
#include "views/documents/document_banner.h"
#include "views/support/error_text.h"

#include <QApplication>

namespace rowcall {

NotebookPage::NotebookPage(Project &project, CodeDocument &document, Commands &commands)
    : m_project(project)
    , m_document(document)
    , m_commands(commands)
    , m_list(column({}))
    , m_warehouse(new WarehousePicker(project, document.item()))
    , m_widgets(new ParameterBar)
    , m_notice(new Banner)
    , m_status(new Label({}, Tone::Muted))
    , m_run(commands.offer(Cmd::Run, this, [this] { run(); }))
    , m_cancel(commands.offer(Cmd::Cancel, this, [this] { m_request.interrupt(); }))
{
    m_status->setAccessibleName(tr("Notebook status"));
    commands.offer(Cmd::RunSelection, this, [this] { run(); });
    QAction *append = commands.offer(Cmd::AddCell, this, [this] {
        insertCell(m_cells.size(), {})->setFocus();
        storeCells();
    });
    m_scroller = scrolling(holding(
        column({holding(m_list), holding(row({makeButton(append), nullptr}, theme::large)), nullptr})));
    Bar *title = makeTitleBar(document);
    title->add({m_status, nullptr, m_warehouse, makeButton(offerSave(commands, document)),
                makeButtonWhileEnabled(m_cancel, tr("Cancel")),
                makeButton(m_run, ButtonLook::Primary, tr("Run all"))});
    auto *find = new FindBar(this, commands, [this] { return editorsFromCurrent(); });
    setLayout(column({title, makeDocumentBanner(document), m_notice, find, m_widgets, m_scroller}));

    connect(find, &FindBar::found, this, [this](CodeEditor *editor) {
        m_current = static_cast<CellWidget *>(editor->parentWidget());
        m_scroller->ensureWidgetVisible(editor);
    });
    connect(qApp, &QApplication::focusChanged, this, [this](QWidget *, const QWidget *focus) {
        if (auto *cell = focus ? qobject_cast<CellWidget *>(focus->parentWidget()) : nullptr;
            m_cells.contains(cell))
            m_current = cell;
    });
    connect(&document, &Document::stateChanged, this, &NotebookPage::showDocument);
    connect(m_widgets, &ParameterBar::returnPressed, this, &NotebookPage::run);
    m_refreshTimer.setInterval(200);
    connect(&m_refreshTimer, &QTimer::timeout, this, [this] {
        const std::lock_guard lock(m_progress->mutex);
        showOutcome({m_progress->output});
    });
    showDocument();
    setRunning(false);
}

void NotebookPage::showDocument()
{
    m_widgets->setParameters(widgetsIn(m_document.path(), m_document.text()));
    if (m_shownText == m_document.text() && m_document.loadError().isEmpty())
        return;
    m_shownText.reset();
    qDeleteAll(std::exchange(m_cells, {}));
    try {
        if (!m_document.loadError().isEmpty())
            throw Error(m_document.loadError());
        m_notebook = Notebook::parse(m_document.path(), m_document.text());
        for (const NotebookCell &cell :
             m_notebook.cells.isEmpty() ? QList<NotebookCell>(1) : m_notebook.cells)
            insertCell(m_cells.size(), cell);
        m_shownText = m_document.text();
        m_notice->showMessage({});
        setFocusProxy(m_cells.first());
    } catch (const Error &error) {
        m_notice->showMessage(windowText(error));
    }
    m_scroller->setEnabled(m_shownText.has_value());
}

CellWidget *NotebookPage::insertCell(qsizetype index, const NotebookCell &cell)
{
    auto *widget = new CellWidget(m_project, m_commands);
    widget->setCell(cell);
    widget->setLanguage(m_notebook.languageOf(cell));
    widget->addButton(m_commands.offer(Cmd::AddCell, widget,
                                       [this, widget] {
                                           insertCell(m_cells.indexOf(widget) + 1, {})->setFocus();
                                           storeCells();
                                       }),
                      "plus");
    widget->addButton(m_commands.offer(Cmd::MoveCellUp, widget, [this, widget] { moveCell(widget, -1); }),
                      "arrow-up");
    widget->addButton(m_commands.offer(Cmd::MoveCellDown, widget, [this, widget] { moveCell(widget, 1); }),
                      "arrow-down");
    widget->addButton(m_commands.offer(Cmd::DeleteCell, widget, [this, widget] { removeCell(widget); }),
                      "trash-2");
    widget->editor().setCompletions([this, widget](const QString &before, const QString &all) {
        return m_notebook.languageOf(widget->cell()) == Language::Sql
                   ? sqlCompletions(m_warehouse->catalog(), before, all)
                   : QStringList();
    });
    connect(&widget->editor(), &QsciScintilla::textChanged, this, &NotebookPage::storeCells);
    // Not at once: Scintilla cannot change its lexer while it reports an edit.
    connect(
        &widget->editor(), &QsciScintilla::textChanged, widget,
        [this, widget] { widget->setLanguage(m_notebook.languageOf(widget->cell())); }, Qt::QueuedConnection);
    m_cells.insert(index, widget);
    m_list->insertWidget(int(index), widget);
    widget->show();
    return widget;
}

void NotebookPage::removeCell(CellWidget *cell)
{
    const qsizetype index = m_cells.indexOf(cell);
    const NotebookCell removed = m_cells.takeAt(index)->cell();
    m_list->removeWidget(cell);
    cell->hide();
    cell->deleteLater();
    if (m_cells.isEmpty())
        insertCell(0, {});
    m_cells.at(std::min(index, m_cells.size() - 1))->setFocus();
    storeCells();
    if (removed.text.trimmed().isEmpty())
        return;
    m_notice->showMessage(tr("The cell was deleted."), Tone::Sunken,
                          {{tr("Bring it back"), [=, this] {
                                insertCell(std::min(index, m_cells.size()), removed)->setFocus();
                                storeCells();
                                m_notice->showMessage({});
                            }}});
}

void NotebookPage::moveCell(CellWidget *cell, int distance)
{
    const qsizetype from = m_cells.indexOf(cell);
    const qsizetype to = std::clamp<qsizetype>(from + distance, 0, m_cells.size() - 1);
    m_cells.move(from, to);
    m_list->removeWidget(cell);
    m_list->insertWidget(int(to), cell);
    storeCells();
}

void NotebookPage::storeCells()
{
    m_notebook.cells.clear();
    for (const CellWidget *cell : std::as_const(m_cells))
        m_notebook.cells << cell->cell();
    m_shownText = m_notebook.toText();
    m_document.setText(*m_shownText);
}

QList<CodeEditor *> NotebookPage::editorsFromCurrent() const
{
    QList<CodeEditor *> editors;
    const qsizetype first = std::max<qsizetype>(m_cells.indexOf(m_current), 0);
    for (const CellWidget *cell : m_cells.mid(first) + m_cells.first(first))
        editors << &cell->editor();
    return editors;
}

QString NotebookPage::unfinishedWork() const
{
    return m_request.isRunning() ? tr("Closing cancels the notebook %1.").arg(m_document.title()) : QString();
}

void NotebookPage::goToLine(int line, int cell)
{
    if (!m_shownText)
        return;
    const QList<NotebookCell> cells = Notebook::parse(m_document.path(), *m_shownText).cells;
    qsizetype index = std::max(cell - 1, 0);
    while (cell == 0 && index + 1 < cells.size() && cells[index + 1].firstLine <= line)
        ++index;
    if (CellWidget *widget = m_cells.value(index)) {
        widget->editor().goToLine(cell == 0 ? line - cells[index].firstLine + 1 : line);
        m_scroller->ensureWidgetVisible(&widget->editor());
    }
}

void NotebookPage::run()
{
    if (m_request.isRunning() || !m_shownText)
        return;
    m_progress = std::make_shared<Progress>();
    showOutcome({});
    setRunning(true);
    m_request.start(
        [workspace = m_project.sharedWorkspace(), path = m_document.path(), text = *m_shownText,
         id = m_warehouse->warehouse(), values = m_widgets->values(),
         progress = m_progress](const std::stop_token &stop) {
            Outcome outcome;
            const auto publish = [&] {
                const std::lock_guard lock(progress->mutex);
                progress->output = outcome.output;
            };
            workspace->servers().secrets().allowAsking();
            try {
                NotebookRunner(loadProgram(*workspace, path, text), workspace->warehouse(id))
                    .run(values, outcome.output, publish, stop);
            } catch (const Error &error) {
                outcome.error = windowText(error);
                outcome.errorDetails = error.details();
            }
            return outcome;
        },
        [this, clock = Stopwatch()](const Outcome &outcome) {
            const bool wasCanceled = m_request.wasInterrupted();
            setRunning(false);
            showOutcome({outcome.output, wasCanceled ? QString() : outcome.error, outcome.errorDetails});
            const State state = outcome.error.isEmpty() ? State::Success
                                : wasCanceled           ? State::Canceled
                                                        : State::Failed;
            m_status->setText(stateLabel(state) + " · " + durationText(clock.elapsedMicroseconds()));
        },
        m_project.reporter());
}

void NotebookPage::showOutcome(const Outcome &outcome)
{
    const TaskOutput &whole = outcome.output;
    const qsizetype begun = whole.cellStarts.size();
    for (qsizetype index = 0; index < m_cells.size(); ++index) {
        const auto end = std::pair(whole.log.size(), whole.displays.size());
        const auto [logStart, firstDisplay] = whole.cellStarts.value(index, end);
        const auto [logEnd, lastDisplay] = whole.cellStarts.value(index + 1, end);
        AttemptView part{.error = index == begun - 1 ? outcome.error : QString(),
                         .output = {whole.log.mid(logStart, logEnd - logStart),
                                    whole.displays.mid(firstDisplay, lastDisplay - firstDisplay)},
                         .errorDetails = outcome.errorDetails};
        for (Display &display : part.output.displays)
            display.logPosition -= logStart;
        m_cells[index]->showOutput(part);
    }
    m_notice->showMessage(begun == 0 && !outcome.error.isEmpty()
                              ? windowText(Error(outcome.error, outcome.errorDetails))
                              : QString());
}

void NotebookPage::setRunning(bool isRunning)
{
    m_status->setText(isRunning ? tr("Running…") : QString());
    m_run->setEnabled(!isRunning);
    m_cancel->setEnabled(isRunning);
    isRunning ? m_refreshTimer.start() : m_refreshTimer.stop();
}

} // namespace rowcall
