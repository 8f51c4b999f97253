#include "views/runs/results_panel.h"

#include "model/data/wording.h"

#include "views/grid/export_action.h"
#include "views/grid/save_as_table_dialog.h"
#include "views/runs/plot_view.h"
#include "views/runs/result_looks.h"
#include "views/support/dialog.h"

namespace rowcall {

ResultsPanel::ResultsPanel(Project &project, Commands &commands)
    : LoopView(project)
    , m_model(new RowsModel(this))
    , m_grid(new GridView(tr("Results"), m_model, commands))
    , m_stack(new QStackedWidget)
    , m_filter(makeSearchField(tr("Filter results")))
    , m_summary(new Label({}, Tone::Muted))
    , m_notice(new Banner)
    , m_plotButton(makeButton(
          commands.offer(Cmd::Plot, this, [this] { showPlot(m_stack->currentWidget() == m_grid); })))
{
    QAction *exportAction = offerExport(commands, this, project, *m_model, [this] { return exportName(); });
    QAction *save = commands.offer(Cmd::SaveAsTable, this, [this] { saveAsTable(); });
    commands.offer(Cmd::Find, this, [this] { m_filter->setFocus(); });
    m_plotButton->setCheckable(true);
    m_grid->addContextActions({exportAction, save});
    m_grid->onHeaderClick([this](int section) {
        m_grid->clearSelection();
        m_model->sortBySection(section);
    });
    m_stack->addWidget(m_grid);
    auto *bar = new Bar;
    bar->add({m_summary, nullptr, m_filter, m_plotButton, makeButton(exportAction), makeButton(save)});
    setLayout(column({bar, m_notice, m_stack}));

    connect(m_filter, &QLineEdit::textChanged, this, [this](const QString &text) {
        m_grid->clearSelection();
        m_model->setFilter(text);
    });
    connect(m_model, &RowsModel::arranged, this, [this] {
        m_result = m_latest;
        refresh();
    });
    connect(m_model, &GridModel::failed, &project.notices(), &NoticeBoard::fail);
    connect(m_grid, &QAbstractItemView::doubleClicked, this, [this](const QModelIndex &cell) {
        emit iterationOpened(m_result.origins.at(m_model->positionOf(cell.row())).iteration);
    });
}

void ResultsPanel::clear()
{
    m_filter->clear();
    present({});
    m_summary->setText(tr("Reading…"));
    m_notice->showMessage({});
}

void ResultsPanel::read()
{
    request().start(
        [history = project().sharedHistory(), loop = loop(), step = step()](const std::stop_token &stop) {
            return combinedResult(*history, loop, stop, StatusColumns::UnlessAllSucceeded, step);
        },
        [this](const CombinedResult &result) {
            present(result);
            m_notice->showMessage(result.lostOutputs > 0 ? describeLostOutputs(result.lostOutputs)
                                                         : QString(),
                                  Tone::WarningFill);
        },
        [this](const Error &error) {
            present({});
            m_notice->showMessage(error.message(), Tone::Sunken);
        });
}

void ResultsPanel::present(const CombinedResult &result)
{
    m_latest = result;
    m_model->updateRows(result.rows, lookOf(result));
}

void ResultsPanel::refresh()
{
    const qint64 all = m_result.rows.rowCount();
    const Tally &tally = step() == wholeRow ? loop().iterations : loop().steps.at(step()).iterations;
    const qint64 gaps = tally.total() - tally.succeeded();
    QStringList parts{m_model->rowCount() < all
                          ? Tr::tr("%1 of %Ln row(s)", nullptr, all).arg(grouped(m_model->rowCount()))
                          : rowCountText(all)};
    if (gaps > 0 && m_model->rowCount() == all)
        parts << Tr::tr("%Ln gap(s)", nullptr, gaps);
    if (tally[State::Unchanged] > 0)
        parts << Tr::tr("%Ln unchanged row(s) left out", nullptr, tally[State::Unchanged]);
    m_summary->setText(m_model->columnCount() > 0 ? parts.join(" · ") : QString());
    if (m_stack->currentWidget() == m_plot)
        m_plot->showRows(m_result, m_model->order());
}

void ResultsPanel::showPlot(bool shows)
{
    if (shows && !m_plot)
        m_stack->addWidget(m_plot = new PlotView);
    m_stack->setCurrentIndex(shows ? 1 : 0);
    m_plotButton->setChecked(shows);
    refresh();
}

void ResultsPanel::saveAsTable()
{
    if (m_model->columnCount() == 0)
        return;
    const qint64 all = m_result.rows.rowCount();
    const QString title = m_model->rowCount() == all ? tr("Save the results as a table")
                                                     : tr("Save the %1 filtered rows of %2 as a table")
                                                           .arg(grouped(m_model->rowCount()), grouped(all));
    askToSaveAsTable(this, project(), title, "results." + quoteNameIfNeeded(outputName()),
                     m_model->shownRows());
}

} // namespace rowcall
