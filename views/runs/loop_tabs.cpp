#include "views/runs/loop_tabs.h"

#include "model/data/wording.h"
#include "views/runs/compare_panel.h"
#include "views/runs/failures_panel.h"
#include "views/runs/results_panel.h"

namespace rowcall {
namespace {

enum LoopTab { IterationsTab, ResultsTab, FailuresTab, CompareTab };

} // namespace

LoopTabs::LoopTabs(Project &project, Commands &commands)
    : m_iterations(new IterationPanel(project, commands))
    , m_tabs(new QTabBar)
{
    auto *failures = new FailuresPanel(project, commands);
    auto *results = new ResultsPanel(project, commands);
    m_views = {results, failures, new ComparePanel(project, commands)};
    auto *stack = new QStackedWidget;
    stack->addWidget(m_iterations);
    for (LoopView *view : std::as_const(m_views))
        stack->addWidget(view);
    m_tabs->setAccessibleName(tr("Views of the loop"));
    m_tabs->setFocusPolicy(Qt::TabFocus);
    m_tabs->setUsesScrollButtons(false);
    m_tabs->setExpanding(false);
    for (const Cmd command :
         {Cmd::ShowIterations, Cmd::ShowResults, Cmd::ShowFailures, Cmd::ShowComparison}) {
        const int tab = m_tabs->addTab(commands.action(command)->text());
        commands.offer(command, this, [this, tab] { m_tabs->setCurrentIndex(tab); });
    }
    auto *strip = new Panel(Tone::Surface, Qt::BottomEdge);
    strip->setLayout(row({m_tabs, nullptr}));
    strip->layout()->setContentsMargins(theme::small, 0, 0, 0);
    setLayout(column({strip, stack}));

    connect(m_tabs, &QTabBar::currentChanged, this, [this, stack](int tab) {
        stack->setCurrentIndex(tab);
        emit tabChanged();
    });
    connect(results, &ResultsPanel::iterationOpened, this, [this](int number) {
        m_tabs->setCurrentIndex(IterationsTab);
        m_iterations->goTo(number);
    });
    connect(failures, &FailuresPanel::iterationChosen, m_iterations, &IterationPanel::goTo);
    connect(failures, &FailuresPanel::repairRequested, this, &LoopTabs::repairRequested);
    connect(failures, &FailuresPanel::listRequested, this, [this](const QList<int> &numbers) {
        m_iterations->showOnly(numbers);
        m_tabs->setCurrentIndex(IterationsTab);
    });
}

bool LoopTabs::wantsOutputPane() const
{
    return m_tabs->currentIndex() == IterationsTab || m_tabs->currentIndex() == FailuresTab;
}

void LoopTabs::showLoop(const RunRecord &run, const TaskRecord &loop)
{
    m_iterations->showLoop(loop);
    for (LoopView *view : std::as_const(m_views))
        view->showLoop(run, loop);
    const qint64 failures = loop.iterations.failed();
    m_tabs->setTabText(FailuresTab,
                       failures == 0 ? tr("Failures") : tr("Failures (%1)").arg(grouped(failures)));
}

} // namespace rowcall
