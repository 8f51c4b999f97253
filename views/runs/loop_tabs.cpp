#include "views/runs/loop_tabs.h"

#include "model/data/wording.h"
#include "views/runs/compare_panel.h"
#include "views/runs/failures_panel.h"
#include "views/runs/results_panel.h"

namespace rowcall {
namespace {

constexpr int maxStepChoiceWidth = 260;

enum LoopTab { IterationsTab, ResultsTab, FailuresTab, CompareTab };

} // namespace

LoopTabs::LoopTabs(Project &project, Commands &commands, RunList &runs)
    : m_iterations(new IterationPanel(project, commands))
    , m_steps(new QComboBox)
    , m_stepChoice(holding(row({new Label(tr("Output of"), Tone::Muted), m_steps})))
    , m_tabs(new QTabBar)
{
    auto *failures = new FailuresPanel(project, commands);
    auto *results = new ResultsPanel(project, commands);
    m_views = {results, failures, new ComparePanel(project, commands, runs)};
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
    m_steps->setAccessibleName(tr("Step"));
    m_steps->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_steps->setMaximumWidth(maxStepChoiceWidth);
    strip->setLayout(row({m_tabs, nullptr, m_stepChoice}));
    strip->layout()->setContentsMargins(theme::small, 0, theme::large, 0);
    setLayout(column({strip, stack}));

    connect(m_tabs, &QTabBar::currentChanged, this, [this, stack](int tab) {
        stack->setCurrentIndex(tab);
        m_userHasChosenTab = true;
        refreshViews();
        emit tabChanged();
    });
    connect(m_steps, &QComboBox::activated, this, &LoopTabs::refreshViews);
    connect(results, &ResultsPanel::iterationOpened, this, &LoopTabs::showIteration);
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

void LoopTabs::chooseStep(int step)
{
    m_steps->setCurrentIndex(step == wholeRow ? m_steps->count() - 1 : step);
    refreshViews();
}

void LoopTabs::showIteration(int number)
{
    m_tabs->setCurrentIndex(IterationsTab);
    m_iterations->goTo(number);
}

void LoopTabs::refreshViews()
{
    m_stepChoice->setVisible(m_steps->count() > 0 && !wantsOutputPane());
    const int step = m_steps->currentIndex() == m_steps->count() - 1 ? wholeRow : m_steps->currentIndex();
    for (LoopView *view : std::as_const(m_views))
        view->showLoop(m_run, m_loop, step);
}

void LoopTabs::showLoop(const RunRecord &run, const TaskRecord &loop, const QStringList &key)
{
    m_run = run;
    const TaskRecord before = std::exchange(m_loop, loop);
    if (before.id != loop.id)
        m_userHasChosenTab = false;
    if (before.stepKeys() != loop.stepKeys()) {
        m_steps->clear();
        m_steps->addItems(loop.stepKeys());
        m_steps->setCurrentIndex(m_steps->count() - 1);
    }
    m_iterations->showLoop(loop, key);
    refreshViews();

    const qint64 failures = loop.iterations.failed();
    // Results that were left open for another run would hide why this one has failed.
    if (!m_userHasChosenTab && isFailure(loop.status.state) && m_tabs->currentIndex() == ResultsTab)
        m_tabs->setCurrentIndex(IterationsTab);
    m_tabs->setTabText(FailuresTab,
                       failures == 0 ? tr("Failures") : tr("Failures (%1)").arg(grouped(failures)));
}

} // namespace rowcall
