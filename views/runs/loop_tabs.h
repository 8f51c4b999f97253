#pragma once

#include "views/runs/iteration_panel.h"
#include "views/runs/loop_view.h"
#include "views/runs/run_list.h"

#include <QComboBox>
#include <QTabBar>

namespace rowcall {

/// The four ways to look at a loop: iterations, results, failures, and against another run.
class LoopTabs final : public QWidget
{
    Q_OBJECT

public:
    LoopTabs(Project &project, Commands &commands, RunList &runs);

    void showLoop(const RunRecord &run, const TaskRecord &loop, const QStringList &key);
    /// Chooses whose output Results and Compare show.
    void chooseStep(int step);
    void showIteration(int number);
    IterationPanel &iterations() const { return *m_iterations; }

    /// Whether the open tab is about single iterations, whose output belongs beside it.
    bool wantsOutputPane() const;

signals:
    /// With no numbers, all that has not succeeded.
    void repairRequested(const QList<int> &numbers);
    void tabChanged();

private:
    void refreshViews();

    IterationPanel *m_iterations;
    QComboBox *m_steps;
    QWidget *m_stepChoice;
    QTabBar *m_tabs;
    QList<LoopView *> m_views;
    RunRecord m_run;
    TaskRecord m_loop;
    bool m_userHasChosenTab = false; ///< Since this loop was shown.
};

} // namespace rowcall
